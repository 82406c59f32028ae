<?xml version="1.0" encoding="utf-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-knoll">
    <comment>Knoll terrain</comment>
    <sub-class-of type="application/zip" />
    <icon name="knoll" />
    <glob pattern="*.knoll" />
  </mime-type>
</mime-info>
