<?xml version="1.0" encoding="UTF-8"?>
<!-- Names and signatures only, as far as Perch uses them. Their order gives the opcodes. -->
<protocol name="cursor_shape">
  <interface name="wp_cursor_shape_manager_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="get_pointer">
      <arg name="id" type="new_id" interface="wp_cursor_shape_device_v1"/>
      <arg name="pointer" type="object" interface="wl_pointer"/>
    </request>
  </interface>
  <interface name="wp_cursor_shape_device_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="set_shape">
      <arg name="serial" type="uint"/>
      <arg name="shape" type="uint"/>
    </request>
    <enum name="shape">
      <entry name="default" value="1"/>
      <entry name="pointer" value="4"/>
      <entry name="grabbing" value="17"/>
    </enum>
  </interface>
</protocol>
