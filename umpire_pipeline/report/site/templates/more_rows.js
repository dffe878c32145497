// {{ stamp }}
MORE_ROWS.push({{ rows }});
