#pragma once

#include <osg/Matrixd>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>

namespace iveTest
{

/// Builds a file field by field, apart from the plugin's writer. A field has the size of its C++ type.
class HandMadeFile
{
public:
    using u8 = std::uint8_t;

    explicit HandMadeFile(int version = 45, std::endian order = std::endian::little) : _version(version), _order(order)
    {
        put(0x01020304, version).since(33, 0);
    }

    const std::string& bytes() const { return _bytes; }
    bool has(int version) const { return _version >= version; }

    template<class... Fields> HandMadeFile& put(const Fields&... fields)
    {
        (append(fields), ...);
        return *this;
    }

    template<class... Fields> HandMadeFile& since(int version, const Fields&... fields)
    {
        return has(version) ? put(fields...) : *this;
    }

    template<class... Fields> HandMadeFile& before(int version, const Fields&... fields)
    {
        return has(version) ? *this : put(fields...);
    }

    HandMadeFile& zeros(std::size_t count)
    {
        _bytes.append(count, '\0');
        return *this;
    }

    /// A new id. They are not in order, which a reader has to accept.
    HandMadeFile& id() { return put(_nextId += 7); }

    /// DYNAMIC, with no user data.
    HandMadeFile& object(const char* name = "") { return put(0x1).since(12, name).put(u8(1)).since(31, false); }

    /// A Node record up to its StateSet's flag, and from after its StateSet.
    HandMadeFile& nodeStart(const char* name) { return put(0x2).object(name).before(12, name).put(true, 0); }
    HandMadeFile& nodeEnd() { return put(false).since(6, false).since(39, false).since(10, false).put(0x1234); }

    HandMadeFile& node(const char* name = "") { return nodeStart(name).put(false).nodeEnd(); }
    HandMadeFile& child(const char* name) { return id().node(name); }
    /// The children are to follow.
    HandMadeFile& group(int children, const char* name = "") { return put(0x3).node(name).put(children); }
    HandMadeFile& transform() { return put(0x13).group(0).put(0); }

    HandMadeFile& drawable() { return put(0x1000).object().put(false, false).since(10, false).put(true, true, false); }
    /// A Geode of one Geometry, up to the list of primitive sets.
    HandMadeFile& geometry() { return id().put(0x6).node().put(1).id().put(0x1001).drawable(); }
    HandMadeFile& drawArrays(int mode, int count)
    {
        return put(0x10001, 0x10000).object().since(38, 2).put(mode, 0, count);
    }

private:
    void append(const char* text) { append(std::string(text)); }

    void append(const std::string& text)
    {
        append(static_cast<int>(text.size()));
        _bytes += text;
    }

    void append(const osg::Matrixd& matrix)
    {
        for (int i = 0; i < 16; ++i) append(matrix.ptr()[i]);
    }

    template<class Field> void append(const Field& field)
    {
        if constexpr (std::is_arithmetic_v<Field> || std::is_enum_v<Field>)
        {
            _bytes.append(reinterpret_cast<const char*>(&field), sizeof(field));
            if (_order != std::endian::native) std::reverse(_bytes.end() - sizeof(field), _bytes.end());
        }
        else if constexpr (std::is_array_v<Field>)
            append(std::string(field));
        else
            for (int i = 0; i < Field::num_components; ++i) append(field[i]);
    }

    int _version;
    std::endian _order;
    int _nextId = 0;
    std::string _bytes;
};

} // namespace iveTest
