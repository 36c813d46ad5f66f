#include "RasterPasses.h"

#include "osg/pipeline/Pipeline.h"
#include "osg/pipeline/ProgramVariants.h"
#include "osg/util/WarnOnce.h"

#include <osg/ApplicationUsage>
#include <osg/CullFace>
#include <osg/FrontFace>
#include <osg/PolygonOffset>
#include <osg/os_utils>

#include <algorithm>
#include <cmath>

namespace osg::legacy
{
namespace
{
using pipeline::Expansion;
using pipeline::RasterPass;

const ApplicationUsageProxy widthUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_MAX_LINE_WIDTH <pixels>",
                                       "On core and ES contexts, draw wider lines than this as triangles.");

constexpr PrimitiveModes quadModes = modeBit(GL_QUADS) | modeBit(GL_QUAD_STRIP) | modeBit(GL_POLYGON);

/// Fetched with State::get, so that the context is asked once.
struct LineLimit : Referenced
{
    explicit LineLimit(unsigned contextID) : widest(queryWidestLine(*GLExtensions::Get(contextID, true))) {}
    const float widest;
};

template<class T> const T* appliedAttribute(const State& state, StateAttribute::Type type)
{
    return dynamic_cast<const T*>(state.getLastAppliedAttribute(type));
}

GLenum culledFace(const State& state)
{
    const auto* cullFace = appliedAttribute<CullFace>(state, StateAttribute::CULLFACE);
    return cullFace ? GLenum(cullFace->getMode()) : GL_BACK;
}

std::uint8_t unculledFaces(const State& state)
{
    if (!state.getLastAppliedMode(GL_CULL_FACE)) return RasterPass::BothFaces;
    const GLenum culled = culledFace(state);
    return culled == GL_BACK ? RasterPass::Front : culled == GL_FRONT ? RasterPass::Back : 0;
}

template<class Shaders> bool takesWholePrimitives(const Shaders& shaders)
{
    for (unsigned i = 0; i < shaders.getNumShaders(); ++i)
        if (const Shader::Type type = shaders.getShader(i)->getType();
            type == Shader::GEOMETRY || type == Shader::TESSEVALUATION)
            return true;
    return false;
}

/// What the shaders in force allow.
enum class Freedom : std::uint8_t
{
    None,    ///< a stage is written for the class of primitive that the scene has
    Reindex, ///< an application's Program that cannot be made to draw expanded vertices
    Expand
};

Freedom freedomUnder(const Program::PerContextProgram& program, const GLExtensions& gl)
{
    if (takesWholePrimitives(*program.getProgram())) return Freedom::None;
    const pipeline::ProgramVariant* variant = pipeline::ProgramInputs::of(program, gl).asVariant();
    return variant && variant->family() && variant->family()->drawsExpandedEdges() ? Freedom::Expand : Freedom::Reindex;
}

Freedom freedomUnder(State& state)
{
    if (const Program::PerContextProgram* program = state.getLastAppliedProgramObject())
        return freedomUnder(*program, *state.get<GLExtensions>());
    for (const pipeline::SceneComponent& entry : state.getPipeline().sceneComponents())
        if (entry.enabled && takesWholePrimitives(*entry.component)) return Freedom::None;
    return Freedom::Expand;
}

class PassChooser
{
public:
    explicit PassChooser(State& state)
        : _state(state), _fixed(state.getFixedFunctionState()), _isEs(state.get<GLExtensions>()->isEsProfile)
    {}

    Passes forLines() const
    {
        Pass pass{PrimitiveClass::Lines, {}};
        expandLines(pass);
        return {{pass}, 1};
    }

    Passes forPolygons(bool hasQuads) const
    {
        const pipeline::PolygonState& polygon = _fixed.polygon();
        const std::uint8_t faces = unculledFaces(_state);
        if (faces == 0) return {};
        if (faces != RasterPass::BothFaces || polygon.frontMode == polygon.backMode)
            return {{forFaces(faces, faces == RasterPass::Back ? polygon.backMode : polygon.frontMode, hasQuads)}, 1};
        return {{forFaces(RasterPass::Back, polygon.backMode, hasQuads),
                 forFaces(RasterPass::Front, polygon.frontMode, hasQuads)},
                2};
    }

private:
    bool isTooWide() const
    {
        const float width = std::round(_fixed.line().width);
        return width > 1 && width > _state.get<LineLimit>()->widest;
    }

    /// Does nothing if the context can draw the lines itself.
    void expandLines(Pass& pass) const
    {
        const bool stippled = _fixed.has(pipeline::LineStippled) && _fixed.line().stipplePattern != 0xFFFF;
        const bool ribbons = isTooWide() || (_isEs && _state.getLastAppliedMode(GL_LINE_SMOOTH));
        if (!stippled && !ribbons) return;
        if (freedomUnder(_state) != Freedom::Expand)
            return warnOnce("Under a geometry stage, or a Program with vertex inputs of its own, this context draws "
                            "lines without stipple, and no wider or smoother than it can by itself.");
        pass.raster.expansion = ribbons ? Expansion::Ribbons : Expansion::Lines;
        pass.raster.smooth = ribbons && _state.getLastAppliedMode(GL_LINE_SMOOTH);
        if (!ribbons) return;
        pass.drawnAs = PrimitiveClass::Triangles;
        pass.raster.polygonMode = GL_FILL;
    }

    Pass forFaces(std::uint8_t faces, GLenum mode, bool hasQuads) const
    {
        const Pass native{PrimitiveClass::Triangles, {.polygonMode = _isEs ? GLenum(GL_FILL) : mode, .faces = faces}};
        if (mode == GL_FILL) return native;

        Pass pass{mode == GL_LINE ? PrimitiveClass::Lines : PrimitiveClass::Points,
                  {.faces = faces, .ofPolygons = true}};
        pass.raster.offset =
            _state.getLastAppliedMode(mode == GL_LINE ? GL_POLYGON_OFFSET_LINE : GL_POLYGON_OFFSET_POINT);
        if (mode == GL_LINE) expandLines(pass);
        if (pass.raster.expansion != Expansion::None) return pass;
        if (!_isEs && !hasQuads) return native;

        const Freedom freedom = freedomUnder(_state);
        const bool needsFacing = faces != RasterPass::BothFaces || pass.raster.offset ||
                                 _fixed.has(pipeline::VertexProgramTwoSide) ||
                                 (_fixed.has(pipeline::Lighting) && _fixed.lightModel().twoSided);
        if (freedom == Freedom::Expand)
        {
            if (needsFacing || _fixed.shading().flat)
                pass.raster.expansion = mode == GL_LINE ? Expansion::Lines : Expansion::Points;
            return pass;
        }
        if (freedom == Freedom::Reindex && !needsFacing) return pass;

        warnOnce(!_isEs ? "Under a geometry stage, or a Program with vertex inputs of its own, unfilled quads and "
                          "polygons may show their diagonals."
                 : freedom == Freedom::None
                     ? "Under a geometry or tessellation stage, ES fills polygons whatever the PolygonMode."
                     : "Under a Program with vertex inputs of its own, ES draws unfilled polygons without "
                       "culling, offset or two-sided colour.");
        return _isEs && freedom == Freedom::Reindex ? pass : native;
    }

    State& _state;
    const pipeline::FixedFunctionState& _fixed;
    bool _isEs;
};

/// Whether drawing the primitives as they are would do the same.
bool isPlain(State& state, PrimitiveClass kind, const Passes& passes)
{
    if (passes.count != 1) return passes.count == 0;
    const Pass& pass = passes.items[0];
    if (pass.drawnAs != kind || pass.raster.expansion != Expansion::None) return false;
    return kind == PrimitiveClass::Lines || state.get<GLExtensions>()->isEsProfile ||
           pass.raster.polygonMode == state.getFixedFunctionState().polygon().frontMode;
}

/// Adds what the shaders need of the state that OpenGL itself holds.
RasterPass withRasteriserValues(const State& state, RasterPass pass)
{
    GLint box[4] = {};
    glGetIntegerv(GL_VIEWPORT, box);
    pass.viewport = Vec4f(float(box[0]), float(box[1]), float(box[2]), float(box[3]));

    const auto* frontFace = appliedAttribute<FrontFace>(state, StateAttribute::FRONTFACE);
    pass.clockwise = frontFace && frontFace->getMode() == FrontFace::CLOCKWISE;
    if (const auto* offset =
            pass.offset ? appliedAttribute<PolygonOffset>(state, StateAttribute::POLYGONOFFSET) : nullptr)
    {
        pass.offsetFactor = offset->getFactor() * PolygonOffset::getFactorMultiplier();
        pass.offsetUnits = offset->getUnits() * PolygonOffset::getUnitsMultiplier();
    }
    return pass;
}

} // namespace

float queryWidestLine(const GLExtensions& gl)
{
    GLint flags = 0;
    if (gl.isCoreProfile) glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) return 1;

    GLfloat range[2] = {1, 1};
    glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, range);
    float limit = range[1];
    getEnvVar("OSG_MAX_LINE_WIDTH", limit);
    return std::max(1.0f, std::min(limit, range[1]));
}

Passes choosePasses(State& state, PrimitiveClass kind, PrimitiveModes modes)
{
    if (kind == PrimitiveClass::Lines) return PassChooser(state).forLines();
    if (kind == PrimitiveClass::Triangles) return PassChooser(state).forPolygons(modes & quadModes);
    return {{Pass{kind, {}}}, 1};
}

bool rasteriserFallsShort(State& state, PrimitiveModes modes)
{
    if (state.get<GLExtensions>()->isCompatibilityProfile) return false;
    const auto fallsShortFor = [&](PrimitiveClass kind, GLenum first, GLenum last) {
        return (modes & (modeBit(last + 1) - modeBit(first))) &&
               !isPlain(state, kind, choosePasses(state, kind, modes));
    };
    return fallsShortFor(PrimitiveClass::Lines, GL_LINES, GL_LINE_STRIP) ||
           fallsShortFor(PrimitiveClass::Triangles, GL_TRIANGLES, GL_POLYGON);
}

PassScope::PassScope(State& state, const RasterPass& pass) : _state(state)
{
    const bool expanded = pass.expansion != Expansion::None;
    state.getFixedFunctionState().editRasterPass() = expanded ? withRasteriserValues(state, pass) : pass;

    if (pass.expansion == Expansion::Ribbons)
    {
        // The triangles stand for lines, so what is meant for polygons must leave them alone.
        _changedCulling = state.getLastAppliedMode(GL_CULL_FACE);
        _changedOffset = state.getLastAppliedMode(GL_POLYGON_OFFSET_FILL);
        if (_changedCulling) glDisable(GL_CULL_FACE);
        if (_changedOffset) glDisable(GL_POLYGON_OFFSET_FILL);
        // Their indices count new vertices, one of which may have the number that the scene restarts at.
        _changedRestart = !state.get<GLExtensions>()->isEsProfile && state.getLastAppliedMode(GL_PRIMITIVE_RESTART);
        if (_changedRestart) glDisable(GL_PRIMITIVE_RESTART);
    }
    else if (pass.polygonMode && pass.faces != unculledFaces(state))
    {
        _changedCulling = true;
        glEnable(GL_CULL_FACE);
        glCullFace(pass.faces == RasterPass::Front ? GL_BACK : GL_FRONT);
    }
}

PassScope::~PassScope()
{
    _state.getFixedFunctionState().editRasterPass() = {};
    if (_changedOffset) glEnable(GL_POLYGON_OFFSET_FILL);
    if (_changedRestart) glEnable(GL_PRIMITIVE_RESTART);
    if (!_changedCulling) return;
    (_state.getLastAppliedMode(GL_CULL_FACE) ? glEnable : glDisable)(GL_CULL_FACE);
    glCullFace(culledFace(_state));
}

} // namespace osg::legacy
