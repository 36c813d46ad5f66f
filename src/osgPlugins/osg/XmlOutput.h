#pragma once

#include "TextOutput.h"

namespace native
{

/// Encodes .osgx: each line of the text format becomes an element, or a line of its parent's "text" attribute.
/// It is written here because the format's "&nl;" entity is beyond an XML library.
class XmlOutput final : public TextOutput
{
public:
    XmlOutput(std::ostream& stream, int precision);

    void writeMark(const osgDB::ObjectMark& mark) override;

    /// Ends the document.
    void flush() override;

private:
    /// What the current line has held so far.
    enum class Line
    {
        Start,
        Named,
        Nested,
        Data,
        Open,
        Close
    };

    struct Element
    {
        std::string name, attribute, text, children;
        bool closedByBracket = false;
    };

    void put(Item item, std::string_view token) override;
    void endLine() override;
    void putKeyword(std::string_view keyword);
    void openElement(std::string_view name, Line line);
    void closeElement();

    std::vector<Element> _elements;

    /// For each open bracket, whether it belongs to an element.
    std::vector<bool> _brackets;
    Line _line = Line::Start;
    bool _lineHasChild = false;
};

} // namespace native
