SHORT_DATE_FORMAT = "j M Y"  # Django has the month first, which a Norwegian would misread.
