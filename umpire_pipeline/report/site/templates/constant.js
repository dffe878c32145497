const {{ name }} = {{ json }};
