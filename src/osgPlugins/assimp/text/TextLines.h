#pragma once

#include "osgPlugins/assimp/Job.h"

namespace osgPlugins::models
{
/// The bytes as UTF-8 with no byte order mark.
std::string decodedText(std::string bytes);

/// Appends a space and the shortest form that reads back as the same number. Whole numbers have no exponent.
void appendNumber(std::string& text, double number);

/// Goes through the lines of a text that have words, whatever ends the lines and parts the words.
class TextLines
{
public:
    enum Syntax
    {
        Plain,
        Wavefront ///< `#` starts a comment, and a backslash joins two lines
    };

    /// `part` names the text in messages, if it is not the job's own file.
    TextLines(std::string_view text, const Job& job, Syntax syntax = Plain, std::string part = {});

    bool next();

    std::size_t size() const { return _words.size(); }
    std::string_view operator[](std::size_t index) const { return index < size() ? _words[index] : ""; }

    /// The first word, in lower case.
    const std::string& keyword() const { return _keyword; }

    /// The words from this one on, with the spaces between them.
    std::string from(std::size_t index) const;

    /// What follows the end of this line.
    std::string_view remainder() const { return _rest; }

    /// Takes a decimal comma as well as a point. Fails if the word is missing or is no number.
    double number(std::size_t index) const;
    bool isNumber(std::size_t index) const;
    void appendNumbers(std::string& text, std::size_t first, std::size_t count) const;

    /// Throws ModelError, with the number of the line.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::string_view takeLine();
    void addWords(std::string_view line);
    std::string place() const;

    std::string_view _rest;
    const Job& _job;
    const Syntax _syntax;
    const std::string _part;
    std::size_t _lineNumber = 0;
    std::vector<std::string_view> _words;
    std::string _keyword;
    mutable bool _hasWarned = false;
};
} // namespace osgPlugins::models
