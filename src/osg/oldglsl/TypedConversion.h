// ES has no implicit conversions and no global initialisers that are not constant, and only a compiler can write those
// out. It is large and seldom needed, so it is a module of its own that is loaded at first use.
#pragma once

#include <osg/Shader>

namespace osg::oldglsl
{
struct TypedConversion
{
    enum class Outcome
    {
        Converted,   ///< the text is GLSL ES
        Invalid,     ///< the text is the compiler's log
        Unsupported, ///< ES cannot express the source
        Unavailable  ///< the text says why the module is not loaded
    };

    Outcome outcome = Outcome::Unavailable;
    std::string text;
};

TypedConversion convertWithTypes(Shader::Type stage, const std::string& desktopSource, int esVersion);
} // namespace osg::oldglsl

/// The module's one function.
extern "C" void osgConvertGlslToEs(osg::Shader::Type stage, const char* desktopSource, int esVersion,
                                   osg::oldglsl::TypedConversion* result);
