"""Pictures of boards for the desktop: PNG, animated GIF and SVG."""

from tilelab.pictures.files import Style, gif, png, strides_of, svg

__all__ = ["Style", "gif", "png", "strides_of", "svg"]
