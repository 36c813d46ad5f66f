// Transfer's values and messages.
#include "Transfer.h"

#include "osgDB/serialization/FileFormat.h"

#include <algorithm>
#include <bit>

namespace ive
{

namespace
{

std::string describeObject(const osg::Object& object)
{
    const std::string& name = object.getName();
    return object.getCompoundClassName() + (name.empty() ? "" : ' ' + osgDB::serialization::excerpt(name));
}

} // namespace

Transfer::Transfer(Source& source, u32 version, bool swapBytes, Surroundings& surroundings)
    : _source(&source), _plainSource(swapBytes ? nullptr : &source), _version(version), _swapBytes(swapBytes),
      _surroundings(surroundings)
{}

Transfer::Transfer(std::string& bytes, Surroundings& surroundings)
    : _bytes(&bytes), _compatible(surroundings.wantsCompatible()), _surroundings(surroundings)
{}

Transfer::~Transfer() { innermost() = _outer; }

Transfer*& Transfer::innermost()
{
    thread_local Transfer* transfer = nullptr;
    return transfer;
}

void Transfer::swapEach(char* data, std::size_t count, std::size_t width)
{
    for (const char* end = data + count * width; width > 1 && data != end; data += width)
        std::reverse(data, data + width);
}

void Transfer::append(const void* data, std::size_t size) { _bytes->append(static_cast<const char*>(data), size); }

std::string Transfer::text(std::string_view stored)
{
    const u32 size = count(stored.size());
    if (size == 0) return {};
    if (writing())
    {
        append(stored.data(), size);
        return {};
    }
    std::string read(size, '\0');
    _source->take(read.data(), size);
    return read;
}

u32 Transfer::peekTag()
{
    u32 found = 0;
    std::memcpy(&found, _source->peek(sizeof(found)), sizeof(found));
    if (_swapBytes) swapEach(reinterpret_cast<char*>(&found), 1, sizeof(found));
    return found;
}

void Transfer::skip(std::uint64_t bytes)
{
    char ignored[256];
    for (; bytes > sizeof(ignored); bytes -= sizeof(ignored)) _source->take(ignored, sizeof(ignored));
    _source->take(ignored, bytes);
}

bool Transfer::extension(u32 ownTag, bool needed, const char* what, const osg::Object& owner)
{
    if (reading() ? peekTag() != ownTag : !needed) return false;
    if (_compatible)
        warn(std::string("Compatible leaves out ") + what, " (first in " + describeObject(owner) + ')');
    else
        tag(ownTag);
    return !_compatible;
}

bool Transfer::isKnownChoice(u32 stored, u32 last)
{
    // Applications give other constants of OpenGL than those that are named, so those get the whole range of the type.
    constexpr u32 firstGLConstant = 0x100;
    if (stored <= (last < firstGLConstant ? last : std::bit_ceil(last + 1) - 1)) return true;
    warn("a value has no meaning, and the default is used" + place(), ": " + std::to_string(stored));
    return false;
}

void Transfer::refuseCount(std::uint64_t items) const
{
    throw Failure("the file ends early: a count of " + std::to_string(items) + " does not fit in the " +
                  std::to_string(_source->left()) + " bytes left");
}

void Transfer::refuseTag(u32 found) const
{
    char digits[8];
    throw Failure("the tag 0x" + std::string(digits, std::to_chars(digits, std::end(digits), found, 16).ptr) +
                  " is unknown or out of place");
}

void Transfer::warn(const std::string& text, const std::string& detail)
{
    if (_warned.insert(text).second) _warnings.push_back(text + detail);
}

void Transfer::lose(const std::string& what, const osg::Object& owner)
{
    warn("the format cannot hold " + what, " (first in " + describeObject(owner) + ')');
}

void Transfer::loseDigits() { warn("the format rounds some double-precision values to single precision", place()); }

void Transfer::noteCopy(const osg::Object& object)
{
    if (object.referenceCount() > 1 && !_copied.insert(&object).second)
        warn("the format cannot share an " + object.getCompoundClassName() + ", so each use gets a copy", place());
}

std::string Transfer::place() const
{
    if (_objectWritten) return " (in " + describeObject(*_objectWritten) + ')';
    return _record ? std::string(" (in ") + _record->name + ')' : "";
}

} // namespace ive
