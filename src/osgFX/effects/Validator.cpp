#include <osgFX/Validator>

namespace osgFX
{
Validator::Validator() = default;

Validator::Validator(Effect* effect) : _effect(effect) {}

Validator::Validator(const Validator& other, const osg::CopyOp& copyop)
    : osg::StateAttribute(other, copyop), _effect(other._effect)
{}

Validator::~Validator() = default;

void Validator::apply(osg::State& state) const
{
    if (osg::ref_ptr<Effect> effect; _effect.lock(effect)) effect->validateFor(state);
}

void Validator::compileGLObjects(osg::State& state) const { apply(state); }

int Validator::compare(const osg::StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Validator, other)
    COMPARE_StateAttribute_Parameter(_effect.get())
    return 0;
}
} // namespace osgFX
