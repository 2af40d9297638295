<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-motes">
    <comment>Motes world</comment>
    <sub-class-of type="application/zip"/>
    <icon name="motes"/>
    <glob pattern="*.motes"/>
  </mime-type>
</mime-info>
