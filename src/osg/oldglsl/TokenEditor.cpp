#include "TokenEditor.h"

#include <algorithm>

namespace osg::oldglsl
{
TokenEditor::TokenEditor(std::string_view text) : _text(text), _tokens(glsl::tokenize(std::string(text))) {}

bool TokenEditor::isName(std::size_t i) const
{
    const char first = i < size() ? _tokens[i].text.front() : ' ';
    return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_';
}

bool TokenEditor::matches(std::size_t i, std::initializer_list<std::string_view> tokens) const
{
    return std::ranges::all_of(tokens, [&](std::string_view token) { return (*this)[i++] == token; });
}

std::size_t TokenEditor::closing(std::size_t open) const
{
    int depth = 0;
    for (std::size_t i = open; i < size(); ++i)
    {
        if (inDirective(i) != inDirective(open)) continue;
        const char c = _tokens[i].text.front();
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth <= 0) return i;
    }
    return size();
}

std::string_view TokenEditor::between(std::size_t first, std::size_t end) const
{
    end = std::min(end, size());
    if (first >= end) return "";
    const std::size_t start = _tokens[first].offset;
    return _text.substr(start, _tokens[end - 1].offset + _tokens[end - 1].text.size() - start);
}

void TokenEditor::replace(std::size_t i, std::string text)
{
    if (i < size()) _edits[i] = std::move(text);
}

void TokenEditor::append(std::size_t i, const std::string& text)
{
    if (i < size()) _edits.try_emplace(i, _tokens[i].text).first->second += text;
}

void TokenEditor::erase(std::size_t first, std::size_t end)
{
    for (std::size_t i = first; i < std::min(end, size()); ++i)
        if (inDirective(i) == inDirective(first)) _edits[i] = " ";
}

std::string TokenEditor::result() const
{
    std::string text;
    std::size_t copied = 0;
    for (const auto& [i, replacement] : _edits)
    {
        text.append(_text, copied, _tokens[i].offset - copied).append(replacement);
        copied = _tokens[i].offset + _tokens[i].text.size();
    }
    return text.append(_text, copied);
}

bool isAmong(std::string_view word, std::string_view list)
{
    if (word.empty()) return false;
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1))
    {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
    }
    return false;
}
} // namespace osg::oldglsl
