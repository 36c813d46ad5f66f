#include <osg/TexEnvCombine>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
namespace
{
struct CombinerSettings
{
    GLint function;
    std::array<GLint, 3> sources, operands;
    float scale;
};

void assignCombiner(pipeline::Combiner& combiner, const CombinerSettings& wanted, bool forColor)
{
    const GLenum function = wanted.function;
    const bool legalFunction =
        fixed::isOneOf(function, {GL_MODULATE, GL_REPLACE, GL_ADD, GL_ADD_SIGNED, GL_SUBTRACT, GL_INTERPOLATE}) ||
        (forColor && fixed::isOneOf(function, {GL_DOT3_RGB, GL_DOT3_RGBA}));
    fixed::assignEnumerant(legalFunction, combiner.function, function, "A TexEnvCombine's function");
    fixed::assignIf(wanted.scale == 1 || wanted.scale == 2 || wanted.scale == 4, combiner.scale, wanted.scale,
                    "A TexEnvCombine's scale", "1, 2 or 4");

    for (std::size_t i = 0; i < wanted.sources.size(); ++i)
    {
        const GLenum source = wanted.sources[i], operand = wanted.operands[i];
        const bool legalSource = fixed::isOneOf(source, {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT, GL_PRIMARY_COLOR}) ||
                                 source - GL_TEXTURE0 < pipeline::maxTextureUnits;
        const bool legalOperand = fixed::isOneOf(operand, {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA}) ||
                                  (forColor && fixed::isOneOf(operand, {GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR}));
        fixed::assignEnumerant(legalSource, combiner.sources[i], source, "A TexEnvCombine's source");
        fixed::assignEnumerant(legalOperand, combiner.operands[i], operand, "A TexEnvCombine's operand");
    }
}
} // namespace

TexEnvCombine::TexEnvCombine() = default;

TexEnvCombine::TexEnvCombine(const TexEnvCombine& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _needsTexEnvCrossbar(other._needsTexEnvCrossbar), _combine_RGB(other._combine_RGB),
      _combine_Alpha(other._combine_Alpha), _source0_RGB(other._source0_RGB), _source1_RGB(other._source1_RGB),
      _source2_RGB(other._source2_RGB), _source0_Alpha(other._source0_Alpha), _source1_Alpha(other._source1_Alpha),
      _source2_Alpha(other._source2_Alpha), _operand0_RGB(other._operand0_RGB), _operand1_RGB(other._operand1_RGB),
      _operand2_RGB(other._operand2_RGB), _operand0_Alpha(other._operand0_Alpha),
      _operand1_Alpha(other._operand1_Alpha), _operand2_Alpha(other._operand2_Alpha), _scale_RGB(other._scale_RGB),
      _scale_Alpha(other._scale_Alpha), _constantColor(other._constantColor)
{}

TexEnvCombine::~TexEnvCombine() = default;

int TexEnvCombine::compare(const StateAttribute& other) const
{
    return ordering::byMembers(
        *this, other, &TexEnvCombine::_combine_RGB, &TexEnvCombine::_combine_Alpha, &TexEnvCombine::_source0_RGB,
        &TexEnvCombine::_source1_RGB, &TexEnvCombine::_source2_RGB, &TexEnvCombine::_source0_Alpha,
        &TexEnvCombine::_source1_Alpha, &TexEnvCombine::_source2_Alpha, &TexEnvCombine::_operand0_RGB,
        &TexEnvCombine::_operand1_RGB, &TexEnvCombine::_operand2_RGB, &TexEnvCombine::_operand0_Alpha,
        &TexEnvCombine::_operand1_Alpha, &TexEnvCombine::_operand2_Alpha, &TexEnvCombine::_scale_RGB,
        &TexEnvCombine::_scale_Alpha, &TexEnvCombine::_constantColor);
}

void TexEnvCombine::setCombine_RGB(GLint function) { _combine_RGB = function; }

void TexEnvCombine::setCombine_Alpha(GLint function) { _combine_Alpha = function; }

void TexEnvCombine::setSource(GLint& field, GLint source)
{
    field = source;
    computeNeedForTexEnvCombiners();
}

bool TexEnvCombine::needsTexEnvCombiner(GLint source) const { return source >= TEXTURE0 && source <= TEXTURE7; }

void TexEnvCombine::computeNeedForTexEnvCombiners()
{
    _needsTexEnvCrossbar = false;
    for (const GLint source :
         {_source0_RGB, _source1_RGB, _source2_RGB, _source0_Alpha, _source1_Alpha, _source2_Alpha})
        _needsTexEnvCrossbar |= needsTexEnvCombiner(source);
}

void TexEnvCombine::setConstantColorAsLightDirection(const Vec3& direction)
{
    _constantColor = Vec4((direction + Vec3(1, 1, 1)) * 0.5f, 1);
}

Vec3 TexEnvCombine::getConstantColorAsLightDirection() const
{
    return Vec3(_constantColor.r(), _constantColor.g(), _constantColor.b()) * 2 - Vec3(1, 1, 1);
}

void TexEnvCombine::apply(State& state) const
{
    if (!fixed::hasActiveUnit(*this, state)) return;
    const fixed::Editing editing(state);
    pipeline::TexEnvState& environment = editing->editTexEnv(state.getActiveTextureUnit());
    environment.mode = GL_COMBINE;
    environment.color = fixed::saturated(_constantColor);
    assignCombiner(environment.rgb,
                   {_combine_RGB,
                    {_source0_RGB, _source1_RGB, _source2_RGB},
                    {_operand0_RGB, _operand1_RGB, _operand2_RGB},
                    _scale_RGB},
                   true);

    // DOT3_RGBA overrides the alpha function, for which applications often give DOT3_RGBA as well.
    const GLint alphaFunction = _combine_RGB == DOT3_RGBA ? GLint(MODULATE) : _combine_Alpha;
    assignCombiner(environment.alpha,
                   {alphaFunction,
                    {_source0_Alpha, _source1_Alpha, _source2_Alpha},
                    {_operand0_Alpha, _operand1_Alpha, _operand2_Alpha},
                    _scale_Alpha},
                   false);
}
} // namespace osg
