#include <osgSim/ShapeAttribute>

#include <algorithm>
#include <tuple>

namespace osgSim
{
ShapeAttribute::ShapeAttribute() = default;

ShapeAttribute::ShapeAttribute(const char* name) : _name(name ? name : "") {}

ShapeAttribute::ShapeAttribute(const char* name, int value) : ShapeAttribute(name) { setValue(value); }

ShapeAttribute::ShapeAttribute(const char* name, double value) : ShapeAttribute(name) { setValue(value); }

ShapeAttribute::ShapeAttribute(const char* name, const char* value) : ShapeAttribute(name) { setValue(value); }

void ShapeAttribute::assign(Type type, double number, const char* text)
{
    _type = type;
    _number = number;
    _hasText = text != nullptr;
    _text = text ? text : "";
}

void ShapeAttribute::setValue(int value) { assign(INTEGER, value, nullptr); }

void ShapeAttribute::setValue(double value) { assign(DOUBLE, value, nullptr); }

void ShapeAttribute::setValue(const char* value) { assign(STRING, 0, value); }

int ShapeAttribute::compare(const ShapeAttribute& other) const
{
    const auto key = [](const ShapeAttribute& a) { return std::tie(a._name, a._type, a._number, a._hasText, a._text); };
    return int(key(other) < key(*this)) - int(key(*this) < key(other));
}

ShapeAttributeList::ShapeAttributeList(const ShapeAttributeList& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), MixinVector(other)
{}

int ShapeAttributeList::compare(const ShapeAttributeList& other) const
{
    if (size() != other.size()) return size() < other.size() ? -1 : 1;
    const auto [mine, theirs] = std::mismatch(begin(), end(), other.begin());
    return mine == end() ? 0 : mine->compare(*theirs);
}
} // namespace osgSim
