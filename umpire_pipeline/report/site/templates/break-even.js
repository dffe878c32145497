// {{ stamp }}
const BREAK_EVEN = {{ json }};
