// SceneGraphBuilder's shapes, as chapter 6 of the GLU 1.3 specification describes them.
#include <osgUtil/SceneGraphBuilder>

#include <osg/Notify>

#include <cmath>
#include <functional>

namespace osgUtil
{
namespace
{

/// From +y towards +x.
osg::Vec3 roundZAxis(double radians) { return {float(std::sin(radians)), float(std::cos(radians)), 0}; }

} // namespace

/// Draws a surface of revolution. It is given as a function of u, which goes clockwise round z, and v, which goes up or
/// inwards. Both run from 0 to 1.
class SceneGraphBuilder::Quadric
{
public:
    struct SurfacePoint
    {
        osg::Vec3 position, normal;
        osg::Vec2 texCoord;
    };

    using Surface = std::function<SurfacePoint(double u, double v)>;

    /// Which inner lines divide faces that lie in one plane, and so are no part of the silhouette.
    struct Flatness
    {
        bool acrossSlices, acrossStacks, isClosed;
    };

    Quadric(SceneGraphBuilder& builder, int slices, int stacks, Surface surface)
        : _builder(builder), _style(builder._quadricState), _slices(slices), _stacks(stacks),
          _surface(std::move(surface))
    {}

    void draw(const char* name, Flatness flatness)
    {
        if (_slices < 2 || _stacks < 1)
        {
            OSG_WARN << "SceneGraphBuilder::" << name << " needs 2 slices and 1 stack or loop, not " << _slices
                     << " and " << _stacks << std::endl;
            return;
        }
        if (_style._drawStyle == GLU_LINE) return drawLines({false, false, flatness.isClosed});
        if (_style._drawStyle == GLU_SILHOUETTE) return drawLines(flatness);
        if (_style._drawStyle != GLU_POINT) return drawFaces();
        _builder.Begin(GL_POINTS);
        for (int stack = 0; stack <= _stacks; ++stack)
            for (int slice = 0; slice <= _slices; ++slice) emit(slice, stack);
        _builder.End();
    }

private:
    void drawFaces()
    {
        const int inside = _style._orientation == GLU_INSIDE;
        const bool isFaceted = _style._normals == GLU_FLAT;
        for (int stack = 0; stack < _stacks; ++stack)
        {
            _builder.Begin(isFaceted ? GL_QUADS : GL_QUAD_STRIP);
            const int first = stack + inside, second = stack + 1 - inside;
            for (int slice = 0; slice <= _slices - isFaceted; ++slice)
            {
                const osg::Vec3 facet = at(slice + 0.5, stack + 0.5).normal;
                const osg::Vec3* normal = isFaceted ? &facet : nullptr;
                for (const int row : {first, second}) emit(slice, row, normal);
                if (!isFaceted) continue;
                for (const int row : {second, first}) emit(slice + 1, row, normal);
            }
            _builder.End();
        }
    }

    void drawLines(Flatness flatness)
    {
        for (int stack = 0; stack <= _stacks; stack += flatness.acrossStacks ? _stacks : 1)
        {
            _builder.Begin(GL_LINE_STRIP);
            for (int slice = 0; slice <= _slices; ++slice) emit(slice, stack);
            _builder.End();
        }
        if (flatness.acrossSlices && flatness.isClosed) return;
        for (int slice = 0; slice <= _slices - flatness.isClosed; slice += flatness.acrossSlices ? _slices : 1)
        {
            _builder.Begin(GL_LINE_STRIP);
            for (int stack = 0; stack <= _stacks; ++stack) emit(slice, stack);
            _builder.End();
        }
    }

    SurfacePoint at(double slice, double stack) const { return _surface(slice / _slices, stack / _stacks); }

    void emit(int slice, int stack, const osg::Vec3* facetNormal = nullptr)
    {
        SurfacePoint point = at(slice, stack);
        osg::Vec3 normal = facetNormal ? *facetNormal : point.normal;
        normal.normalize();
        if (_style._orientation == GLU_INSIDE) normal = -normal;
        if (_style._normals != GLU_NONE) _builder.Normal3fv(normal.ptr());
        if (_style._texture) _builder.TexCoord2fv(point.texCoord.ptr());
        _builder.Vertex3fv(point.position.ptr());
    }

    SceneGraphBuilder& _builder;
    const QuadricState& _style;
    int _slices, _stacks;
    Surface _surface;
};

void SceneGraphBuilder::QuadricDrawStyle(GLenum style) { _quadricState._drawStyle = style; }
void SceneGraphBuilder::QuadricNormals(GLenum normals) { _quadricState._normals = normals; }
void SceneGraphBuilder::QuadricOrientation(GLenum orientation) { _quadricState._orientation = orientation; }
void SceneGraphBuilder::QuadricTexture(GLboolean hasCoordinates) { _quadricState._texture = hasCoordinates; }

void SceneGraphBuilder::Cylinder(GLfloat base, GLfloat top, GLfloat height, GLint slices, GLint stacks)
{
    const auto surface = [=](double u, double v) {
        const osg::Vec3 out = roundZAxis(2 * osg::PI * u), up(0, 0, 1);
        return Quadric::SurfacePoint{out * std::lerp(base, top, float(v)) + up * height * float(v),
                                     out * height + up * (base - top), osg::Vec2(float(1 - u), float(v))};
    };
    Quadric(*this, slices, stacks, surface).draw("Cylinder", {false, true, true});
}

void SceneGraphBuilder::Disk(GLfloat inner, GLfloat outer, GLint slices, GLint loops)
{
    PartialDisk(inner, outer, slices, loops, 0, 360);
}

void SceneGraphBuilder::PartialDisk(GLfloat inner, GLfloat outer, GLint slices, GLint loops, GLfloat start,
                                    GLfloat sweep)
{
    const float first = std::min(start, start + sweep), span = std::min(std::abs(sweep), 360.0f);
    const auto surface = [=](double u, double v) {
        const osg::Vec3 point = roundZAxis(osg::DegreesToRadians(first + span * u)) * std::lerp(outer, inner, float(v));
        const osg::Vec3 share = outer > 0 ? point / (2 * outer) : osg::Vec3();
        return Quadric::SurfacePoint{point, {0, 0, 1}, {0.5f + share.x(), 0.5f + share.y()}};
    };
    Quadric(*this, slices, loops, surface).draw("Disk", {true, true, span == 360});
}

void SceneGraphBuilder::Sphere(GLfloat radius, GLint slices, GLint stacks)
{
    const auto surface = [=](double u, double v) {
        osg::Vec3 out = roundZAxis(2 * osg::PI * u) * float(std::sin(osg::PI * v));
        out.z() = float(-std::cos(osg::PI * v));
        return Quadric::SurfacePoint{out * radius, out, osg::Vec2(float(1 - u), float(v))};
    };
    Quadric(*this, slices, stacks, surface).draw("Sphere", {false, false, true});
}

} // namespace osgUtil
