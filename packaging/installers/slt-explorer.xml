<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-slt-scene">
    <comment>SLT Explorer scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="slt-explorer"/>
    <glob pattern="*.slt"/>
  </mime-type>
</mime-info>
