const BREAK_EVEN = {{ json }};
