load_from:
  - python_module:
      module_name: umpire_pipeline.definitions
      location_name: umpire_pipeline
