"""The bundled apps and tasks."""
