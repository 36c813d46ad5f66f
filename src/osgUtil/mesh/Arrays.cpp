#include "Arrays.h"

#include "osg/util/NumberTypes.h"

#include "osg/geometry/VertexInputs.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace osgUtil::mesh
{
namespace
{

/// Array offers no other way to write elements of any type.
std::byte* bytesOf(osg::Array& array) { return static_cast<std::byte*>(const_cast<void*>(array.getDataPointer())); }

template<class T> osg::Vec3d toPosition(const T* components, int count, bool normalize)
{
    double xyzw[4] = {0, 0, 0, 1};
    const double unit = std::is_integral_v<T> && normalize ? double(std::numeric_limits<T>::max()) : 1;
    for (int i = 0; i < std::min(count, 4); ++i) xyzw[i] = components[i] / unit;
    return {xyzw[0] / xyzw[3], xyzw[1] / xyzw[3], xyzw[2] / xyzw[3]};
}

template<class T> void mixElement(T* elements, std::size_t size, const Blend& blend, T* result)
{
    for (std::size_t i = 0; i < size; ++i)
    {
        // Summing differences keeps large coordinates exact, although the weights are floats.
        const double base = elements[blend.from[0] * size + i];
        double value = base;
        for (int k = 1; k < 4; ++k)
            if (blend.weights[k] != 0) value += blend.weights[k] * (elements[blend.from[k] * size + i] - base);
        if constexpr (std::is_integral_v<T>)
            value = std::clamp<double>(std::round(value), std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
        result[i] = T(value);
    }
}

Index heaviestOf(const Blend& blend)
{
    return blend.from[std::max_element(blend.weights.begin(), blend.weights.end()) - blend.weights.begin()];
}

} // namespace

Slots slotsOf(const osg::Geometry& geometry)
{
    const unsigned vertexCount = countVertices(geometry);
    Slots slots;
    const auto add = [&](const osg::Array* array, Slot::Kind kind, unsigned unit = 0) {
        if (!array) return;
        const osg::Array::Binding binding = array->getBinding();
        // An array that is switched off, but fits the vertices, may be switched on later.
        const bool perVertex = binding == osg::Array::BIND_PER_VERTEX || kind == Slot::TexCoord ||
                               array == osg::geometry::positionsOf(geometry) ||
                               (binding <= osg::Array::BIND_OFF && array->getNumElements() == vertexCount);
        if (array->getNumElements() == 0) return;
        if (perVertex || binding == osg::Array::BIND_PER_PRIMITIVE_SET)
            slots.push_back({array, perVertex ? osg::Array::BIND_PER_VERTEX : binding, kind, unit});
    };
    add(geometry.getVertexArray(), Slot::Vertex);
    add(geometry.getNormalArray(), Slot::Normal);
    add(geometry.getColorArray(), Slot::Color);
    add(geometry.getSecondaryColorArray(), Slot::SecondaryColor);
    add(geometry.getFogCoordArray(), Slot::FogCoord);
    for (unsigned unit = 0; unit < geometry.getNumTexCoordArrays(); ++unit)
        add(geometry.getTexCoordArray(unit), Slot::TexCoord, unit);
    for (unsigned index = 0; index < geometry.getNumVertexAttribArrays(); ++index)
        add(geometry.getVertexAttribArray(index), Slot::Attribute, index);
    return slots;
}

void setArray(osg::Geometry& geometry, const Slot& slot, osg::Array* array)
{
    switch (slot.kind)
    {
    case Slot::Vertex: return geometry.setVertexArray(array);
    case Slot::Normal: return geometry.setNormalArray(array);
    case Slot::Color: return geometry.setColorArray(array);
    case Slot::SecondaryColor: return geometry.setSecondaryColorArray(array);
    case Slot::FogCoord: return geometry.setFogCoordArray(array);
    case Slot::TexCoord: return geometry.setTexCoordArray(slot.unit, array);
    case Slot::Attribute: return geometry.setVertexAttribArray(slot.unit, array);
    }
}

std::string nameOf(const Slot& slot)
{
    static const char* const names[] = {"vertex array",           "normal array",         "colour array",
                                        "secondary colour array", "fog coordinate array", "texture coordinate array ",
                                        "attribute array "};
    return names[slot.kind] + (slot.kind >= Slot::TexCoord ? std::to_string(slot.unit) : "");
}

unsigned countVertices(const osg::Geometry& geometry)
{
    const osg::Array* positions = osg::geometry::positionsOf(geometry);
    return positions ? positions->getNumElements() : 0;
}

Positions readPositions(const osg::Geometry& geometry, std::span<const Index> vertices)
{
    const osg::Array& array = *osg::geometry::positionsOf(geometry);
    Positions positions;
    positions.reserve(vertices.size());
    osg::withNumberType(array.getDataType(), [&]<class T>(T) {
        const auto* components = static_cast<const T*>(array.getDataPointer());
        const std::size_t size = array.getDataSize();
        for (Index vertex : vertices)
        {
            positions.push_back(toPosition(components + vertex * size, int(size), array.getNormalize()));
            if (!std::isfinite(positions.back().length2()))
                throw Refusal{"vertex " + std::to_string(vertex) + " is not finite"};
        }
    });
    if (positions.size() != vertices.size()) throw Refusal{std::string("its vertices are a ") + array.className()};
    return positions;
}

void gather(const osg::Array& from, std::span<const Index> elements, osg::Array& to)
{
    const std::size_t size = from.getElementSize(), count = from.getNumElements();
    const auto* source = static_cast<const std::byte*>(from.getDataPointer());
    std::vector<std::byte> gathered(elements.size() * size);
    for (std::size_t i = 0; i < elements.size(); ++i)
        if (elements[i] < count) std::memcpy(&gathered[i * size], source + elements[i] * size, size);

    to.resizeArray(0);
    to.trim();
    to.resizeArray(unsigned(elements.size()));
    std::copy(gathered.begin(), gathered.end(), bytesOf(to));
}

void appendBlends(osg::Array& array, Slot::Kind kind, std::span<const Blend> blends)
{
    const bool shades = kind == Slot::Normal || kind == Slot::Color || kind == Slot::SecondaryColor;
    // Integers that reach a shader as integers are identifiers, and have no mean.
    const bool identifies = array.getPreserveDataType() && array.getDataType() < GL_FLOAT;
    const std::size_t size = array.getElementSize();
    std::size_t next = array.getNumElements();
    array.resizeArray(unsigned(next + blends.size()));
    std::byte* bytes = bytesOf(array);

    for (const Blend& blend : blends)
    {
        std::byte* result = bytes + size * next++;
        const bool borrows = shades && blend.shadedLike != noIndex;
        std::memcpy(result, bytes + size * (borrows ? blend.shadedLike : heaviestOf(blend)), size);
        if (borrows || identifies) continue;

        osg::withNumberType(array.getDataType(), [&]<class T>(T) {
            mixElement(reinterpret_cast<T*>(bytes), array.getDataSize(), blend, reinterpret_cast<T*>(result));
        });
        if (kind == Slot::Normal && array.getType() == osg::Array::Vec3ArrayType)
            reinterpret_cast<osg::Vec3*>(result)->normalize();
    }
}

} // namespace osgUtil::mesh
