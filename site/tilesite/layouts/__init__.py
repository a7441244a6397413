"""One module for each layout, chosen by `layout:` in a page's front matter.

A module declares `OPTIONS`, the names that it adds to the front matter, and
`render(context)`, which gives further variables for templates/<name>.html. The page loads
web/pages/<name>.ts and .css, where those exist. `ANCHORS`, if there are any, are the ids in that
template to which prose may link.
"""

COMMON_OPTIONS = (
    *("layout", "title", "subtitle", "description", "authors", "date", "label"),
    *("macros", "language", "bibliography"),
)
