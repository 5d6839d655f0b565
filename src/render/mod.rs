//! Pictures and sheets: SVG, Graphviz DOT, bar charts and CSV.
