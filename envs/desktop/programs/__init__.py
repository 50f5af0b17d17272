"""The bundled programs. A new one is a file here that holds `PROGRAMS`."""
