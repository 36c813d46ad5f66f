#include <osgUtil/SceneGraphBuilder>

#include <osg/BlendFunc>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/FrontFace>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Notify>
#include <osg/Point>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/PolygonStipple>
#include <osg/ShadeModel>
#include <osg/ShapeDrawable>

#include <utility>

namespace osgUtil
{
namespace
{

void reportBuilderMisuse(const char* call, const char* cause)
{
    OSG_WARN << "SceneGraphBuilder::" << call << " is ignored: " << cause << std::endl;
}

} // namespace

SceneGraphBuilder::SceneGraphBuilder() : _matrixStack(1) {}

// Matrices

void SceneGraphBuilder::PushMatrix() { _matrixStack.push_back(_matrixStack.back()); }

void SceneGraphBuilder::PopMatrix()
{
    if (_matrixStack.size() == 1) return reportBuilderMisuse("PopMatrix", "no matrix has been pushed");
    _matrixStack.pop_back();
    matrixChanged();
}

void SceneGraphBuilder::LoadIdentity() { LoadMatrixd(osg::Matrixd().ptr()); }

void SceneGraphBuilder::LoadMatrixd(const GLdouble* matrix)
{
    _matrixStack.back().set(matrix);
    matrixChanged();
}

void SceneGraphBuilder::multiplyBy(const osg::Matrixd& matrix) { LoadMatrixd((matrix * _matrixStack.back()).ptr()); }
void SceneGraphBuilder::MultMatrixd(const GLdouble* matrix) { multiplyBy(osg::Matrixd(matrix)); }
void SceneGraphBuilder::Translated(GLdouble x, GLdouble y, GLdouble z) { multiplyBy(osg::Matrixd::translate(x, y, z)); }
void SceneGraphBuilder::Scaled(GLdouble x, GLdouble y, GLdouble z) { multiplyBy(osg::Matrixd::scale(x, y, z)); }

void SceneGraphBuilder::Rotated(GLdouble degrees, GLdouble x, GLdouble y, GLdouble z)
{
    multiplyBy(osg::Matrixd::rotate(osg::DegreesToRadians(degrees), x, y, z));
}

void SceneGraphBuilder::matrixChanged()
{
    completeGeometry();
    _geode = nullptr;
    _transform = nullptr;
}

// State

void SceneGraphBuilder::allocateStateSet()
{
    completeGeometry();
    if (!_stateset || _statesetAssigned) _stateset = _stateset ? new osg::StateSet(*_stateset) : new osg::StateSet;
    _statesetAssigned = false;
}

void SceneGraphBuilder::addAttribute(osg::StateAttribute* attribute)
{
    allocateStateSet();
    _stateset->setAttribute(attribute);
}

void SceneGraphBuilder::addTextureAttribute(unsigned int unit, osg::StateAttribute* attribute)
{
    allocateStateSet();
    _stateset->setTextureAttribute(unit, attribute);
}

void SceneGraphBuilder::addMode(GLenum mode, bool enabled)
{
    if (osg::isTextureMode(mode)) return addTextureMode(0, mode, enabled);
    allocateStateSet();
    _stateset->setMode(mode, enabled);
}

void SceneGraphBuilder::addTextureMode(unsigned int unit, GLenum mode, bool enabled)
{
    allocateStateSet();
    _stateset->setTextureMode(unit, mode, enabled);
}

void SceneGraphBuilder::Enable(GLenum mode) { addMode(mode, true); }
void SceneGraphBuilder::Disable(GLenum mode) { addMode(mode, false); }
void SceneGraphBuilder::CullFace(GLenum mode) { addAttribute(new osg::CullFace(osg::CullFace::Mode(mode))); }
void SceneGraphBuilder::DepthFunc(GLenum function) { addAttribute(new osg::Depth(osg::Depth::Function(function))); }
void SceneGraphBuilder::FrontFace(GLenum mode) { addAttribute(new osg::FrontFace(osg::FrontFace::Mode(mode))); }
void SceneGraphBuilder::LineWidth(GLfloat width) { addAttribute(new osg::LineWidth(width)); }
void SceneGraphBuilder::PointSize(GLfloat size) { addAttribute(new osg::Point(size)); }
void SceneGraphBuilder::PolygonStipple(const GLubyte* mask) { addAttribute(new osg::PolygonStipple(mask)); }
void SceneGraphBuilder::ShadeModel(GLenum mode) { addAttribute(new osg::ShadeModel(osg::ShadeModel::Mode(mode))); }

void SceneGraphBuilder::BlendFunc(GLenum source, GLenum destination)
{
    addAttribute(new osg::BlendFunc(source, destination));
}

void SceneGraphBuilder::LineStipple(GLint factor, GLushort pattern)
{
    addAttribute(new osg::LineStipple(factor, pattern));
}

void SceneGraphBuilder::PolygonOffset(GLfloat factor, GLfloat units)
{
    addAttribute(new osg::PolygonOffset(factor, units));
}

void SceneGraphBuilder::PolygonMode(GLenum face, GLenum mode)
{
    // The other face keeps its mode.
    const osg::StateAttribute* last = _stateset ? _stateset->getAttribute(osg::StateAttribute::POLYGONMODE) : nullptr;
    auto* modes = last ? new osg::PolygonMode(*static_cast<const osg::PolygonMode*>(last)) : new osg::PolygonMode;
    if (face != GL_BACK) modes->setMode(osg::PolygonMode::FRONT, osg::PolygonMode::Mode(mode));
    if (face != GL_FRONT) modes->setMode(osg::PolygonMode::BACK, osg::PolygonMode::Mode(mode));
    addAttribute(modes);
}

// Vertices

void SceneGraphBuilder::Begin(GLenum mode)
{
    if (_openGeometry) return reportBuilderMisuse("Begin", "the last primitive has had no End");
    allocateGeometry();
    _openGeometry = _geometry;
    _firstOpenVertex = _vertices->getNumElements();
    _primitiveMode = mode;
}

void SceneGraphBuilder::End()
{
    if (!_openGeometry) return reportBuilderMisuse("End", "there has been no Begin");
    const osg::ref_ptr<osg::Geometry> geometry = std::exchange(_openGeometry, nullptr);
    if (const unsigned int count = _vertices->getNumElements() - _firstOpenVertex)
        geometry->addPrimitiveSet(new osg::DrawArrays(_primitiveMode, GLint(_firstOpenVertex), GLsizei(count)));

    if (_normalSet) geometry->setNormalArray(_normals.get(), osg::Array::BIND_PER_VERTEX);
    if (_colorSet) geometry->setColorArray(_colors.get(), osg::Array::BIND_PER_VERTEX);
    if (_maxNumTexCoordComponents > 0) geometry->setTexCoordArray(0, _texCoords.get(), osg::Array::BIND_PER_VERTEX);
    geometry->dirtyBound();
}

void SceneGraphBuilder::Vertex3f(GLfloat x, GLfloat y, GLfloat z)
{
    if (!_openGeometry) return reportBuilderMisuse("Vertex3f", "there has been no Begin");
    _vertices->push_back({x, y, z});
    _normals->push_back(_normal);
    _colors->push_back(_color);
    _texCoords->push_back(_texCoord);
}

void SceneGraphBuilder::Normal3f(GLfloat x, GLfloat y, GLfloat z)
{
    _normal = {x, y, z};
    _normalSet = true;
}

void SceneGraphBuilder::Color4f(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    _color = {red, green, blue, alpha};
    _colorSet = true;
}

void SceneGraphBuilder::setTexCoord(const osg::Vec4f& coordinates, unsigned int components)
{
    _texCoord = coordinates;
    _maxNumTexCoordComponents = std::max(_maxNumTexCoordComponents, components);
}

void SceneGraphBuilder::TexCoord1f(GLfloat s) { setTexCoord({s, 0, 0, 1}, 1); }
void SceneGraphBuilder::TexCoord2f(GLfloat s, GLfloat t) { setTexCoord({s, t, 0, 1}, 2); }
void SceneGraphBuilder::TexCoord3f(GLfloat s, GLfloat t, GLfloat r) { setTexCoord({s, t, r, 1}, 3); }
void SceneGraphBuilder::TexCoord4f(GLfloat s, GLfloat t, GLfloat r, GLfloat q) { setTexCoord({s, t, r, q}, 4); }

void SceneGraphBuilder::Vertex3fv(GLfloat* xyz) { Vertex3f(xyz[0], xyz[1], xyz[2]); }
void SceneGraphBuilder::Normal3fv(GLfloat* xyz) { Normal3f(xyz[0], xyz[1], xyz[2]); }
void SceneGraphBuilder::Color4fv(GLfloat* rgba) { Color4f(rgba[0], rgba[1], rgba[2], rgba[3]); }
void SceneGraphBuilder::TexCoord1fv(GLfloat* s) { TexCoord1f(*s); }
void SceneGraphBuilder::TexCoord2fv(GLfloat* st) { TexCoord2f(st[0], st[1]); }
void SceneGraphBuilder::TexCoord3fv(GLfloat* str) { TexCoord3f(str[0], str[1], str[2]); }
void SceneGraphBuilder::TexCoord4fv(GLfloat* strq) { TexCoord4f(strq[0], strq[1], strq[2], strq[3]); }

// The scene

void SceneGraphBuilder::allocateGeometry()
{
    if (_geometry) return;
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    _vertices = new osg::Vec3Array;
    _normals = new osg::Vec3Array;
    _colors = new osg::Vec4Array;
    _texCoords = new osg::Vec4Array;
    geometry->setVertexArray(_vertices.get());
    addDrawable(geometry.get());
    _geometry = geometry;
}

void SceneGraphBuilder::completeGeometry() { _geometry = nullptr; }

void SceneGraphBuilder::addShape(osg::Shape* shape)
{
    auto* drawable = new osg::ShapeDrawable(shape);
    drawable->setColor(_color);
    addDrawable(drawable);
}

void SceneGraphBuilder::addDrawable(osg::Drawable* drawable)
{
    if (!drawable) return;
    completeGeometry();
    if (!_group) _group = new osg::Group;
    if (!_geode)
    {
        _geode = new osg::Geode;
        _transform = _matrixStack.back().isIdentity() ? nullptr : new osg::MatrixTransform(_matrixStack.back());
        if (_transform) _group->addChild(_transform);
        (_transform ? _transform.get() : _group.get())->addChild(_geode);
    }
    if (_stateset) drawable->setStateSet(_stateset);
    _statesetAssigned = true;
    _geode->addDrawable(drawable);
}

osg::Node* SceneGraphBuilder::getScene()
{
    // The caller may draw what is there, so its arrays must not grow any more.
    completeGeometry();
    return _group.get();
}

osg::Node* SceneGraphBuilder::takeScene()
{
    matrixChanged();
    return _group.release();
}

} // namespace osgUtil
