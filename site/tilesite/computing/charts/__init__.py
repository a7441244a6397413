"""Charts drawn by the build, for templates/chart.html and web/styles/chart.css."""
