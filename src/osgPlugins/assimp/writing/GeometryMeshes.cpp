#include "GeometryMeshes.h"

#include <osg/TemplatePrimitiveIndexFunctor>

#include <limits>
#include <utility>

namespace osgPlugins::models
{
namespace
{
struct Corners
{
    std::vector<unsigned> points, lines, triangles;

    void operator()(unsigned a) { points.push_back(a); }
    void operator()(unsigned a, unsigned b) { lines.insert(lines.end(), {a, b}); }
    void operator()(unsigned a, unsigned b, unsigned c)
    {
        // Strips are joined by triangles that repeat a corner.
        if (a != b && b != c && a != c) triangles.insert(triangles.end(), {a, b, c});
    }
    void operator()(unsigned a, unsigned b, unsigned c, unsigned d)
    {
        (*this)(a, b, c);
        (*this)(a, c, d);
    }
};

template<class T> osg::Vec4 componentsOf(const osg::Array& array, unsigned index, bool isFraction)
{
    const float unit = isFraction && std::is_integral_v<T> ? float(std::numeric_limits<T>::max()) : 1;
    const T* values = static_cast<const T*>(array.getDataPointer(index));
    osg::Vec4 element(0, 0, 0, 1);
    for (int i = 0; i < std::min(array.getDataSize(), 4); ++i) element[i] = float(values[i]) / unit;
    return element;
}

/// As OpenGL would read it. Whole numbers are fractions in colours and normals.
osg::Vec4 elementOf(const osg::Array& array, unsigned index, bool isFraction)
{
    switch (array.getDataType())
    {
    case GL_FLOAT: return componentsOf<float>(array, index, isFraction);
    case GL_DOUBLE: return componentsOf<double>(array, index, isFraction);
    case GL_BYTE: return componentsOf<GLbyte>(array, index, isFraction);
    case GL_UNSIGNED_BYTE: return componentsOf<GLubyte>(array, index, isFraction);
    case GL_SHORT: return componentsOf<GLshort>(array, index, isFraction);
    case GL_UNSIGNED_SHORT: return componentsOf<GLushort>(array, index, isFraction);
    case GL_INT: return componentsOf<GLint>(array, index, isFraction);
    case GL_UNSIGNED_INT: return componentsOf<GLuint>(array, index, isFraction);
    default: throw ModelError(std::string("an array of the class ") + array.className() + " cannot be written");
    }
}

osg::Vec3 xyz(const osg::Vec4& v) { return {v.x(), v.y(), v.z()}; }

bool isBound(const osg::Array* array, osg::Array::Binding binding) { return array && array->getBinding() == binding; }

/// Makes the meshes of some of a Geometry's primitive sets.
class MeshMaker
{
public:
    MeshMaker(const osg::Geometry& geometry, const InheritedState& state, unsigned firstSet, const Job& job)
        : _geometry(geometry), _state(state), _set(firstSet), _job(job)
    {}

    std::pair<Mesh, Look> make(osg::PrimitiveSet::Mode mode, const std::vector<unsigned>& corners)
    {
        Mesh mesh;
        mesh.name = _geometry.getName();
        mesh.mode = mode;
        const std::vector<unsigned> used = renumber(corners, mesh.indices);
        addPositions(mesh, used);
        for (const osg::Vec4& normal : valuesOf(_geometry.getNormalArray(), used, true))
            mesh.normals.push_back(movedNormal(xyz(normal), osg::Matrix()));
        if (!std::ranges::all_of(mesh.normals, isFinite)) mesh.normals.clear();

        Look look = _state.look;
        for (const osg::Vec4& uv : valuesOf(_geometry.getTexCoordArray(_state.textureUnit), used, false))
            mesh.uvs.emplace_back((uv * _state.textureMatrix).x(), (uv * _state.textureMatrix).y());
        if (mesh.uvs.empty()) look.texture = nullptr;
        if (_state.showsColors) addColors(mesh, look, used);
        return {std::move(mesh), std::move(look)};
    }

private:
    /// Gives the vertices that are used, in their order.
    std::vector<unsigned> renumber(const std::vector<unsigned>& corners, std::vector<unsigned>& indices) const
    {
        std::vector<unsigned> places(_geometry.getVertexArray()->getNumElements()), used;
        for (const unsigned corner : corners)
        {
            if (corner >= places.size()) fail("refers to a vertex that it lacks");
            places[corner] = 1;
        }
        for (unsigned vertex = 0; vertex < places.size(); ++vertex)
            if (std::exchange(places[vertex], unsigned(used.size()))) used.push_back(vertex);
        for (const unsigned corner : corners) indices.push_back(places[corner]);
        return used;
    }

    void addPositions(Mesh& mesh, const std::vector<unsigned>& used) const
    {
        for (const unsigned vertex : used)
        {
            const osg::Vec4 position = elementOf(*_geometry.getVertexArray(), vertex, false);
            if (!isFinite(mesh.positions.emplace_back(xyz(position) / position.w())))
                fail("has a vertex that is not finite");
        }
    }

    void addColors(Mesh& mesh, Look& look, const std::vector<unsigned>& used) const
    {
        mesh.colors = valuesOf(_geometry.getColorArray(), used, true);
        if (mesh.colors.empty()) return;
        const bool isOneColor = !isBound(_geometry.getColorArray(), osg::Array::BIND_PER_VERTEX);
        look.ambient = look.diffuse = isOneColor ? mesh.colors.front() : white;
        look.isGiven |= isOneColor;
        if (isOneColor) mesh.colors.clear();
    }

    /// One for each of the vertices, whatever the array's binding; or none.
    std::vector<osg::Vec4> valuesOf(const osg::Array* array, const std::vector<unsigned>& used, bool isFraction) const
    {
        if (!array || array->getNumElements() == 0 || isBound(array, osg::Array::BIND_OFF)) return {};
        std::vector<osg::Vec4> values;
        for (const unsigned vertex : used)
        {
            const unsigned index = isBound(array, osg::Array::BIND_OVERALL)             ? 0
                                   : isBound(array, osg::Array::BIND_PER_PRIMITIVE_SET) ? _set
                                                                                        : vertex;
            if (index >= array->getNumElements())
            {
                _job.warn("an array of the Geometry \"" + _geometry.getName() + "\" is too short, and is left out");
                return {};
            }
            values.push_back(elementOf(*array, index, isFraction || array->getNormalize()));
        }
        return values;
    }

    [[noreturn]] void fail(const std::string& fault) const
    {
        throw ModelError("the Geometry \"" + _geometry.getName() + "\" " + fault);
    }

    const osg::Geometry& _geometry;
    const InheritedState& _state;
    const unsigned _set;
    const Job& _job;
};
} // namespace

std::vector<std::pair<Mesh, Look>> meshesOf(const osg::Geometry& geometry, const StatePath& states, const Job& job)
{
    if (!geometry.getVertexArray()) return {};
    const InheritedState state(states);
    const unsigned sets = geometry.getNumPrimitiveSets();
    const bool setsDiffer = isBound(geometry.getNormalArray(), osg::Array::BIND_PER_PRIMITIVE_SET) ||
                            isBound(geometry.getColorArray(), osg::Array::BIND_PER_PRIMITIVE_SET);
    const unsigned together = setsDiffer ? 1 : sets;

    std::vector<std::pair<Mesh, Look>> meshes;
    for (unsigned first = 0; first < sets; first += together)
    {
        osg::TemplatePrimitiveIndexFunctor<Corners> corners;
        for (unsigned set = first; set < first + together; ++set) geometry.getPrimitiveSet(set)->accept(corners);
        MeshMaker maker(geometry, state, first, job);
        if (!corners.triangles.empty()) meshes.push_back(maker.make(osg::PrimitiveSet::TRIANGLES, corners.triangles));
        if (!corners.lines.empty()) meshes.push_back(maker.make(osg::PrimitiveSet::LINES, corners.lines));
        if (!corners.points.empty()) meshes.push_back(maker.make(osg::PrimitiveSet::POINTS, corners.points));
    }
    return meshes;
}
} // namespace osgPlugins::models
