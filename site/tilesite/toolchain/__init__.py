"""What a build works with: its cache, workers, Deno, templates and plug-ins."""
