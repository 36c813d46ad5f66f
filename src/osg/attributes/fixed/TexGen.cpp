#include <osg/TexGen>

#include "Editing.h"
#include "EyePlane.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

#include <utility>

namespace osg
{
namespace
{
int coordinatesGeneratedBy(TexGen::Mode mode)
{
    switch (mode)
    {
    case TexGen::OBJECT_LINEAR:
    case TexGen::EYE_LINEAR: return 4;
    case TexGen::NORMAL_MAP:
    case TexGen::REFLECTION_MAP: return 3;
    case TexGen::SPHERE_MAP: return 2;
    default: return 0;
    }
}
} // namespace

TexGen::TexGen() = default;

TexGen::TexGen(const TexGen& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _mode(other._mode), _plane_s(other._plane_s), _plane_t(other._plane_t),
      _plane_r(other._plane_r), _plane_q(other._plane_q)
{}

TexGen::~TexGen() = default;

int TexGen::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &TexGen::_mode, &TexGen::_plane_s, &TexGen::_plane_t, &TexGen::_plane_r,
                               &TexGen::_plane_q);
}

bool TexGen::getModeUsage(ModeUsage& usage) const
{
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q})
        usage.usesTextureMode(mode);
    return true;
}

const Plane& TexGen::getPlane(Coord which) const
{
    return which == S ? _plane_s : which == T ? _plane_t : which == R ? _plane_r : _plane_q;
}

Plane& TexGen::getPlane(Coord which) { return const_cast<Plane&>(std::as_const(*this).getPlane(which)); }

void TexGen::setPlanesFromMatrix(const Matrixd& matrix)
{
    for (const Coord column : {S, T, R, Q})
        getPlane(column).set(matrix(0, column), matrix(1, column), matrix(2, column), matrix(3, column));
}

void TexGen::apply(State& state) const
{
    if (!fixed::hasActiveUnit(*this, state)) return;
    const int count = coordinatesGeneratedBy(_mode);
    if (count == 0) return fixed::refuseEnumerant("A TexGen's mode", _mode);

    // As in OpenGL, the coordinates that the mode does not cover keep their earlier mode and planes.
    const fixed::Editing editing(state);
    pipeline::TexGenState& generation = editing->editTexGen(state.getActiveTextureUnit());
    std::fill_n(generation.modes.begin(), count, _mode);
    if (_mode == OBJECT_LINEAR)
    {
        for (const Coord which : {S, T, R, Q}) generation.objectPlanes[which] = getPlane(which).asVec4();
    }
    else if (_mode == EYE_LINEAR)
    {
        const fixed::EyePlaneMapper toEye(state.getModelViewMatrix());
        for (const Coord which : {S, T, R, Q}) generation.eyePlanes[which] = toEye(getPlane(which).asVec4());
    }
}
} // namespace osg
