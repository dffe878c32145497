MORE_ROWS.push({{ rows }});
