#include <osgUtil/DeferredRenderer>

#include "osg/composition/EmbeddedGlsl.h"

#include <osg/Geometry>
#include <osg/ShaderMode>
#include <osg/Texture2D>
#include <osgUtil/CullVisitor>

#include <array>
#include <mutex>

namespace osgUtil
{
namespace
{
using osg::StateAttribute;

constexpr osg::composition::GlslFile deferredFiles[] = {
#include "DeferredGlsl.inc"
};

/// Colour, normal with shininess, eye position, specular colour.
constexpr GLint targetFormats[] = {GL_RGBA8, GL_RGBA16F, GL_RGBA32F, GL_RGBA8};
constexpr unsigned targetCount = std::size(targetFormats);

void addDeferredModes(osg::StateSet& stateset, std::initializer_list<const char*> files)
{
    for (const std::string file : files)
    {
        auto* mode = new osg::ShaderMode("osg." + file);
        mode->addSource(std::string(osg::composition::textOf(deferredFiles, file)));
        stateset.setAttribute(new osg::ShaderAttribute(mode));
    }
}

/// Its vertices are in clip space, but its bounds are the scene's, so that near and far come out right.
osg::Geometry* makeScreenTriangle()
{
    struct SceneBounds : osg::Drawable::ComputeBoundingBoxCallback
    {
        osg::BoundingBox computeBound(const osg::Drawable&) const override { return {}; }
    };
    const osg::Vec3 corners[] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
    auto* triangle = new osg::Geometry;
    triangle->setVertexArray(new osg::Vec3Array(3, corners));
    triangle->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, 3));
    triangle->setComputeBoundingBoxCallback(new SceneBounds);
    return triangle;
}
} // namespace

/// The camera has no children: its cull callback traverses the owner's, so that they gain no hidden parent.
class DeferredRenderer::Passes : public osg::Referenced
{
public:
    explicit Passes(DeferredRenderer& owner) : _owner(owner), _camera(new osg::Camera), _triangle(makeScreenTriangle())
    {
        _camera->setRenderOrder(osg::Camera::PRE_RENDER);
        _camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
        _camera->setClearColor(osg::Vec4());
        _camera->setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        _camera->setCullCallback(new TraverseScene(*this));
        osg::StateSet& filling = *_camera->getOrCreateStateSet();
        addDeferredModes(filling, {"whiteLight", "writeGBuffer"});
        for (const GLenum mode : {GL_FOG, GL_BLEND})
            filling.setMode(mode, StateAttribute::OFF | StateAttribute::OVERRIDE | StateAttribute::PROTECTED);

        osg::StateSet& lighting = *_triangle->getOrCreateStateSet();
        addDeferredModes(lighting, {"fullScreen", "readGBuffer", "shadeSurface"});
        lighting.setDataVariance(osg::Object::DYNAMIC);
        lighting.setMode(GL_LIGHTING, StateAttribute::ON | StateAttribute::PROTECTED);
        lighting.setMode(GL_CULL_FACE, StateAttribute::OFF | StateAttribute::PROTECTED);
        osg::Uniform* units = lighting.getOrCreateUniform("osg_GBuffer", osg::Uniform::SAMPLER_2D, targetCount);
        for (unsigned i = 0; i < targetCount; ++i) units->setElement(i, int(i));
    }

    void cull(CullVisitor& visitor)
    {
        if (const osg::Viewport* viewport = visitor.getViewport())
            resize(int(viewport->width()), int(viewport->height()));
        _camera->accept(visitor);
        borrowLights(visitor);

        osg::BoundingBox box;
        box.expandBy(_owner.getBound());
        _triangle->setInitialBound(box);
        visitor.pushStateSet(_owner._lightingStateSet.get());
        _triangle->accept(visitor);
        visitor.popStateSet();
    }

    std::array<osg::Node*, 2> nodes() const { return {_camera.get(), _triangle.get()}; }

private:
    struct TraverseScene : osg::NodeCallback
    {
        explicit TraverseScene(Passes& of) : passes(of) {}
        void operator()(osg::Node*, osg::NodeVisitor* visitor) override
        {
            passes._stage = visitor->asCullVisitor()->getCurrentRenderStage();
            passes._owner.osg::Group::traverse(*visitor);
        }
        Passes& passes;
    };

    void resize(int width, int height)
    {
        const osg::Viewport* old = _camera->getViewport();
        if (old && old->width() == width && old->height() == height) return;
        _camera->setViewport(new osg::Viewport(0, 0, width, height));
        for (unsigned i = 0; i < targetCount; ++i)
        {
            auto* target = new osg::Texture2D;
            target->setTextureSize(width, height);
            target->setInternalFormat(targetFormats[i]);
            target->setSourceFormat(GL_RGBA);
            target->setSourceType(targetFormats[i] == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT);
            for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
                target->setFilter(filter, osg::Texture::NEAREST);
            _camera->attach(osg::Camera::BufferComponent(osg::Camera::COLOR_BUFFER0 + i), target);
            _triangle->getStateSet()->setTextureAttributeAndModes(i, target,
                                                                  StateAttribute::OFF | StateAttribute::PROTECTED);
        }
        _camera->dirtyAttachmentMap();
    }

    /// The scene's lights were recorded in the G-buffer's stage, whose eye space is the same.
    void borrowLights(CullVisitor& visitor)
    {
        osg::StateSet& lighting = *_triangle->getStateSet();
        for (GLenum mode = GL_LIGHT0; mode <= GL_LIGHT7; ++mode) lighting.removeMode(mode);
        if (!_stage) return;
        for (const auto& [attribute, matrix] : _stage->getPositionalStateContainer()->getAttrMatrixList())
        {
            if (attribute->getType() != StateAttribute::LIGHT) continue;
            visitor.addPositionedAttribute(matrix.get(), attribute.get());
            lighting.setAssociatedModes(attribute.get(), StateAttribute::ON);
        }
        _stage = nullptr;
    }

    DeferredRenderer& _owner;
    osg::ref_ptr<osg::Camera> _camera;
    osg::ref_ptr<osg::Geometry> _triangle;
    RenderStage* _stage = nullptr;
};

DeferredRenderer::DeferredRenderer() : _lightingStateSet(new osg::StateSet) {}

DeferredRenderer::DeferredRenderer(const DeferredRenderer& other, const osg::CopyOp& copyop)
    : Group(other, copyop), _lightingStateSet(copyop(other._lightingStateSet.get()))
{}

DeferredRenderer::~DeferredRenderer() = default;

void DeferredRenderer::traverse(osg::NodeVisitor& visitor)
{
    CullVisitor* culler = visitor.asCullVisitor();
    if (!culler) return Group::traverse(visitor);
    std::unique_lock lock(_mutex);
    osg::ref_ptr<Passes>& passes = _passes[culler];
    if (!passes) passes = new Passes(*this);
    lock.unlock();
    passes->cull(*culler);
}

void DeferredRenderer::resizeGLObjectBuffers(unsigned int maxSize)
{
    Group::resizeGLObjectBuffers(maxSize);
    _lightingStateSet->resizeGLObjectBuffers(maxSize);
    const std::lock_guard lock(_mutex);
    for (const auto& entry : _passes)
        for (osg::Node* node : entry.second->nodes()) node->resizeGLObjectBuffers(maxSize);
}

void DeferredRenderer::releaseGLObjects(osg::State* state) const
{
    Group::releaseGLObjects(state);
    _lightingStateSet->releaseGLObjects(state);
    const std::lock_guard lock(_mutex);
    for (const auto& entry : _passes)
        for (const osg::Node* node : entry.second->nodes()) node->releaseGLObjects(state);
}
} // namespace osgUtil
