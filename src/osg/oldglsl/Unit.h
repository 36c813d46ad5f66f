#pragma once

#include "Preprocessor.h"

#include <osg/Shader>

#include <set>
#include <span>

namespace osg::oldglsl
{
/// Each shader of a program numbers its lines from a multiple of this, so that a compiler's log tells them apart.
constexpr unsigned linesPerShader = 100000;
/// In place of a shader's index, for code that the library wrote.
constexpr unsigned generatedIndex = 9999;
/// Takes the place of "gl_" in the built-in names that translation declares itself.
inline const std::string builtInPrefix = "osg_gl_";

/// One piece of a program's source.
struct Unit : Preprocessed
{
    Shader::Type stage = Shader::UNDEFINED;
    int version = 0;
    bool isEs = false;            ///< of the language that it is written in
    bool isCompatibility = false; ///< its #version line asks for that profile
    bool isGenerated = false;
    std::set<std::string, std::less<>> words;

    /// A name that the source defines as a macro is its own, and does not count.
    bool mentions(std::string_view word) const { return words.contains(word) && !macros.contains(std::string(word)); }
    /// Takes the body, and lists its words again.
    void setBody(std::string text);
};
using Units = std::vector<Unit>;

/// The defines are lines that go before the source and are not counted.
Unit makeUnit(Shader::Type stage, unsigned index, std::string_view defines, std::string_view source, bool isEsContext);

/// With UNDEFINED, in any stage.
bool mentions(std::span<const Unit> units, Shader::Type stage, std::string_view word);
bool hasStage(std::span<const Unit> units, Shader::Type stage);

/// One more than the highest subscript with which the array is named; `most` if one is not constant; 0 if it is unused.
unsigned elementsUsed(std::span<const Unit> units, std::string_view array, unsigned most);
} // namespace osg::oldglsl
