#include <osgDB/XmlParser>

#include "osg/util/Text.h"

#include <sstream>
#include <utility>

namespace osgDB
{

std::string trimEnclosingSpaces(const std::string& text) { return std::string(osg::text::trimmed(text)); }

XmlNode::ControlMap::ControlMap()
    : _controlToCharacterMap{{"&amp;", '&'}, {"&apos;", '\''}, {"&gt;", '>'},
                             {"&lt;", '<'},  {"&nl;", '\n'},   {"&quot;", '"'}}
{
    for (const auto& [control, character] : _controlToCharacterMap) _characterToControlMap[character] = control;
}

void XmlNode::ControlMap::addControlToCharacter(const std::string& control, int character)
{
    _controlToCharacterMap[control] = character;
    _characterToControlMap[character] = control;
}

void XmlNode::Input::open(const std::string& fileName)
{
    std::ifstream file(fileName, std::ios::binary);
    attach(file);
    _source = '"' + fileName + '"';
}

void XmlNode::Input::attach(std::istream& in)
{
    std::ostringstream whole;
    whole << in.rdbuf();
    _taken = std::move(whole).str();
}

void XmlNode::Input::readAllDataIntoBuffer() { _text += std::exchange(_taken, {}); }

std::string XmlNode::Input::rest(size_type offset, size_type count) const
{
    return offset < _text.size() - _place ? _text.substr(_place + offset, count) : std::string();
}

int XmlNode::Input::operator[](size_type offset) const
{
    const std::string byte = rest(offset, 1);
    return byte.empty() ? -1 : static_cast<unsigned char>(byte[0]);
}

int XmlNode::Input::get()
{
    const int byte = (*this)[0];
    ++*this;
    return byte;
}

void XmlNode::Input::operator+=(size_type count) { _place += std::min(count, _text.size() - _place); }

void XmlNode::Input::skipWhiteSpace() { *this += _text.find_first_not_of(osg::text::whitespace, _place) - _place; }

XmlNode::Input::size_type XmlNode::Input::find(const std::string& text)
{
    return std::string_view(_text).substr(_place).find(text);
}

void XmlNode::Input::copyCharacterToString(std::string& text)
{
    const auto continues = [this] { return _encoding == ENCODING_UTF8 && (*this)[0] >> 6 == 0b10; };
    for (bool more = *this; more; more = continues()) text += static_cast<char>(get());
}

} // namespace osgDB
