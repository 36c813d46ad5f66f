#pragma once

#include "osg/shaders/GlslText.h"

#include <optional>
#include <string_view>

namespace osg::oldglsl
{
/// Edits GLSL token by token. What lies between the tokens stays, and so every line keeps its number.
class TokenEditor
{
public:
    /// The text must outlive the editor.
    explicit TokenEditor(std::string_view text);

    std::size_t size() const { return _tokens.size(); }
    /// The token as it was before any edit. Empty beyond either end.
    std::string_view operator[](std::size_t i) const { return between(i, i + 1); }
    bool inDirective(std::size_t i) const { return i < size() && _tokens[i].inDirective; }
    bool isName(std::size_t i) const;
    /// Whether the tokens from `i` on are these.
    bool matches(std::size_t i, std::initializer_list<std::string_view> tokens) const;
    /// The bracket that closes the one at `open`, or size().
    std::size_t closing(std::size_t open) const;
    /// The text from token `first` up to but not including `end`.
    std::string_view between(std::size_t first, std::size_t end) const;

    void replace(std::size_t i, std::string text);
    void append(std::size_t i, const std::string& text);
    /// From `first` up to but not including `end`. Directives stay.
    void erase(std::size_t first, std::size_t end);
    std::string result() const;

private:
    std::string_view _text;
    std::vector<glsl::Token> _tokens;
    std::map<std::size_t, std::string> _edits;
};

/// Whether a list of words, with one space between each two, holds this one.
bool isAmong(std::string_view word, std::string_view list);
} // namespace osg::oldglsl
