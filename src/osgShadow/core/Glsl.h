#pragma once

#include <osg/ShaderMode>

#include <string>
#include <string_view>
#include <vector>

namespace osgShadow::core
{
using Replacements = std::vector<std::pair<std::string, std::string>>;

std::string replaceAll(std::string text, const Replacements& replacements);

/// The text of one of the files in glsl/.
std::string glslText(std::string_view file, const Replacements& replacements = {});

/// Equal arguments give the same mode, so that all techniques and views share their programs.
osg::ShaderMode* sharedMode(const std::string& name, const std::string& text, float delay = 0);

/// The attribute for a file's mode. Modes with the same slot replace each other; by default each file has its own.
osg::ShaderAttribute* makeModeAttribute(std::string_view file, std::string_view slot = {});

/// False if the native pipeline has been asked for, so that a technique needs a Program.
bool modesAreDrawn();
} // namespace osgShadow::core
