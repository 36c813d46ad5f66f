#pragma once

#include <osg/ShaderMode>

#include <string_view>

namespace osg::pipeline
{
// These objects are made at first use, on any thread, and are shared by all contexts.

/// The mode in glsl/NAME.glsl. The index counts only if the file has an `@`.
ShaderMode* builtInMode(std::string_view name, unsigned index = 0);

/// A mode that gives an int or ivec4 input a constant value, which lets the compiler drop the other cases.
ShaderMode* constantMode(const char* type, const std::string& name, const std::string& value);

/// The built-in mode that an attribute stands for, or null. The index is its member or its texture unit.
ShaderMode* builtInModeFor(const StateAttribute& attribute, unsigned index);
} // namespace osg::pipeline
