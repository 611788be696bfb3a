/* Shorthand for the XML that describes a D-Bus interface. */
#pragma once

#define IN(type) "<arg type='" type "' direction='in'/>"
#define OUT(type) "<arg type='" type "' direction='out'/>"
#define METHOD(name, arguments) "<method name='" name "'>" arguments "</method>"
#define PROPERTY(name, type) "<property name='" name "' type='" type "' access='read'/>"
