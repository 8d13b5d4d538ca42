<?xml version="1.0" encoding="UTF-8"?>
<!-- Tells a Linux desktop what a .knn file is. knngui.desktop says that knngui opens this type. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-knngui-scene">
    <comment>knngui scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="knngui"/>
    <glob pattern="*.knn"/>
  </mime-type>
</mime-info>
