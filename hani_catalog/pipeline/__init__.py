"""From a path to checked and analysed scenarios, and what may be published of them."""
