#include <osgFX/Outline>

#include "LineStyle.h"
#include "Passes.h"

#include <osg/ColorMask>
#include <osg/Depth>
#include <osg/GLExtensions>
#include <osg/GraphicsContext>
#include <osg/Stencil>
#include <osgUtil/CullVisitor>

namespace osgFX
{
namespace
{
osg::ref_ptr<osg::StateSet> makeRimPass(const LineStyle& lines)
{
    osg::ref_ptr<osg::StateSet> pass = lines.makeContourPass();
    pass->setMode(GL_BLEND, forcedOff);
    return pass;
}

/// What passes the test marks its pixels with 1.
osg::ref_ptr<osg::StateSet> marking(osg::ref_ptr<osg::StateSet> pass, osg::Stencil::Function test)
{
    auto* stencil = new osg::Stencil;
    stencil->setFunction(test, 1, ~0u);
    stencil->setOperation(osg::Stencil::KEEP, osg::Stencil::KEEP, osg::Stencil::REPLACE);
    pass->setAttributeAndModes(stencil, forcedOn);
    return pass;
}

/// Needs no stencil. The lines go first and leave no depth, so the surface paints over all that lies inside its
/// silhouette. They are then drawn into the depth buffer alone, which keeps later bins from painting over the rim.
PassList makePaintedPasses(const LineStyle& lines, const osg::Depth* inherited)
{
    PassList passes = {makeRimPass(lines), new osg::StateSet, makeRimPass(lines)};
    auto* depth = inherited ? new osg::Depth(*inherited) : new osg::Depth;
    depth->setWriteMask(false);
    passes.front()->setAttribute(depth, forcedOn);
    passes.back()->setAttribute(new osg::ColorMask(false, false, false, false), forcedOn);
    return passes;
}

class PaintedOutline : public ListedTechnique
{
public:
    PaintedOutline(const LineStyle& lines, const osg::Depth* inherited)
        : ListedTechnique("Painted rim", "The edges of the back faces, then the surface over them",
                          makePaintedPasses(lines, inherited))
    {}

private:
    /// Until the rim has its depth it must not be painted over, so the two bins of other effects go first.
    void define_passes() override
    {
        ListedTechnique::define_passes();
        for (int pass = 0; pass < getNumPasses(); ++pass) getPassStateSet(pass)->setBinNumber(pass + 3);
    }
};

const osg::Depth* inheritedDepth(const osgUtil::StateGraph* graph)
{
    const osg::StateAttribute* found = nullptr;
    for (; graph; graph = graph->_parent)
    {
        const osg::StateSet* stateset = graph->getStateSet();
        const auto* entry = stateset ? stateset->getAttributePair(osg::StateAttribute::DEPTH) : nullptr;
        if (entry && (!found || (entry->second & osg::StateAttribute::OVERRIDE))) found = entry->first.get();
    }
    return dynamic_cast<const osg::Depth*>(found);
}

GLint queryInteger(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool boundFramebufferHasStencil(const osg::GLExtensions& gl, bool isDefault)
{
    if (!gl.isCoreProfile) return queryInteger(GL_STENCIL_BITS) > 0;
    PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC query = nullptr;
    GLint kind = GL_NONE;
    if (osg::setGLExtensionFuncPtr(query, "glGetFramebufferAttachmentParameteriv"))
        query(GL_DRAW_FRAMEBUFFER, isDefault ? GL_STENCIL : GL_STENCIL_ATTACHMENT,
              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    return kind != GL_NONE;
}

bool attachesStencil(const osg::Camera& camera)
{
    const osg::Camera::BufferAttachmentMap& attached = camera.getBufferAttachmentMap();
    return attached.contains(osg::Camera::STENCIL_BUFFER) ||
           attached.contains(osg::Camera::PACKED_DEPTH_STENCIL_BUFFER) ||
           (camera.getImplicitBufferAttachmentRenderMask(true) & osg::Camera::IMPLICIT_STENCIL_BUFFER_ATTACHMENT);
}

/// Masks the lines with the stencil. That depends on the camera, so the choice is made in each cull.
class OutlineTechnique : public ListedTechnique
{
public:
    explicit OutlineTechnique(const LineStyle& lines)
        : ListedTechnique(
              "Rim", "The surface, and the edges of its back faces outside the silhouette",
              {marking(new osg::StateSet, osg::Stencil::ALWAYS), marking(makeRimPass(lines), osg::Stencil::NOTEQUAL)}),
          _lines(&lines), _painted(new PaintedOutline(lines, nullptr))
    {}

    /// Only OpenGL can tell whether a window has a stencil buffer: the traits of an embedded one say nothing.
    bool validate(osg::State& state) const override
    {
        const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
        const GLuint bound = gl.isFrameBufferObjectSupported ? queryInteger(GL_DRAW_FRAMEBUFFER_BINDING) : 0;
        const osg::GraphicsContext* context = state.getGraphicsContext();
        if (bound == (context ? context->getDefaultFboId() : 0) && !boundFramebufferHasStencil(gl, bound == 0))
            _windowLacksStencil = true;
        return true;
    }

    void traverse(osg::NodeVisitor& nv, Effect* fx) override
    {
        updatePasses();
        osgUtil::CullVisitor* cull = nv.asCullVisitor();
        if (!cull || hasFreshStencil(*cull->getCurrentRenderStage())) return ListedTechnique::traverse(nv, fx);
        paintedFor(inheritedDepth(cull->getCurrentStateGraph())).traverse(nv, fx);
    }

private:
    bool hasFreshStencil(const osgUtil::RenderStage& stage) const
    {
        if (!(stage.getClearMask() & GL_STENCIL_BUFFER_BIT)) return false;
        const osg::Camera* camera = stage.getCamera();
        const bool ownBuffers = camera && !camera->getBufferAttachmentMap().empty() &&
                                camera->getRenderTargetImplementation() == osg::Camera::FRAME_BUFFER_OBJECT;
        return ownBuffers ? attachesStencil(*camera) : !_windowLacksStencil;
    }

    /// The write mask shares an attribute with the test and the range, which must stay as the scene has them.
    Technique& paintedFor(const osg::Depth* depth)
    {
        if (!depth) return *_painted;
        const std::lock_guard lock(_mutex);
        osg::ref_ptr<Technique>& painted = _paintedByDepth[{depth->getFunction(), depth->getZNear(), depth->getZFar()}];
        if (!painted) painted = new PaintedOutline(*_lines, depth);
        return *painted;
    }

    osg::ref_ptr<const LineStyle> _lines;
    osg::ref_ptr<Technique> _painted;
    std::map<std::tuple<osg::Depth::Function, double, double>, osg::ref_ptr<Technique>> _paintedByDepth;
    std::mutex _mutex;
    mutable std::atomic<bool> _windowLacksStencil = false;
};
} // namespace

Outline::Outline() : _lines(new LineStyle(osg::Vec4(1, 1, 1, 1), 2)) {}

Outline::Outline(const Outline& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _lines(new LineStyle(*other._lines))
{}

Outline::~Outline() = default;

void Outline::setWidth(float width) { _lines->setWidth(width); }
float Outline::getWidth() const { return _lines->width(); }
void Outline::setColor(const osg::Vec4& color) { _lines->setColor(color); }
const osg::Vec4& Outline::getColor() const { return _lines->color(); }

bool Outline::define_techniques()
{
    addTechnique(new OutlineTechnique(*_lines));
    return true;
}
} // namespace osgFX
