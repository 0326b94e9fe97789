title: Classics
description: >-
  The standard exercises, including our own versions of the three that HANI has displays for.
  Start here.
