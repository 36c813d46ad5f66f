#include <osgFX/Effect>

#include <osg/GraphicsContext>
#include <osgFX/Validator>
#include <osgUtil/CullVisitor>
#include <osgUtil/GLObjectsVisitor>

#include <algorithm>

namespace osgFX
{
namespace
{
/// Draws nothing, but carries a Validator to the thread that has the context. In a StateSet the Validator would be
/// skipped whenever it was also the last one applied.
class ValidationDrawable : public osg::Drawable
{
public:
    explicit ValidationDrawable(Effect* effect) : _validator(new Validator(effect)) { setUseDisplayList(false); }
    void drawImplementation(osg::RenderInfo& info) const override { _validator->apply(*info.getState()); }

private:
    osg::ref_ptr<Validator> _validator;
};

std::uint64_t contextBit(const osg::State& state) { return std::uint64_t(1) << state.getContextID() % 64; }

bool hasCurrentContext(const osg::State& state)
{
    return state.getGraphicsContext() && state.getGraphicsContext()->isCurrent();
}

template<class Techniques, class Visit> void forEachPass(const Techniques& techniques, Visit visit)
{
    for (const osg::ref_ptr<Technique>& technique : techniques)
        for (int pass = 0; pass < technique->getNumPasses(); ++pass) visit(*technique->getPassStateSet(pass));
}
} // namespace

Effect::Effect() = default;

Effect::Effect(const Effect& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _enabled(other._enabled), _selected(other._selected)
{}

Effect::~Effect() = default;

bool Effect::isSameKindAs(const osg::Object* object) const { return dynamic_cast<const Effect*>(object) != nullptr; }

Technique* Effect::getTechnique(int i) { return i >= 0 && i < getNumTechniques() ? _techniques[i].get() : nullptr; }

const Technique* Effect::getTechnique(int i) const { return const_cast<Effect*>(this)->getTechnique(i); }

void Effect::selectTechnique(int i)
{
    if (std::exchange(_selected, i) != i) _warned = false;
}

void Effect::addTechnique(Technique* technique)
{
    const std::lock_guard lock(_mutex);
    if (technique) _techniques.emplace_back(technique);
}

void Effect::traverse(osg::NodeVisitor& nv)
{
    if (Technique* technique = _enabled && updateTechniques() ? techniqueFor(nv) : nullptr)
        technique->traverse(nv, this);
    else
        inherited_traverse(nv);
}

bool Effect::updateTechniques()
{
    if (_techniquesDefined) return true;
    const std::lock_guard lock(_mutex);
    if (_techniquesDefined) return true;

    _techniques.clear();
    _detected = AUTO_DETECT;
    _validatedContexts = 0;
    if (!define_techniques())
    {
        warnOfPlainDrawing("it could not define its techniques");
        return false;
    }
    if (!_validation) _validation = new ValidationDrawable(this);
    _techniquesDefined = true;
    return true;
}

Technique* Effect::techniqueFor(osg::NodeVisitor& nv)
{
    if (_selected != AUTO_DETECT)
    {
        Technique* technique = getTechnique(_selected);
        if (!technique) warnOfPlainDrawing("it has no technique " + std::to_string(_selected));
        return technique;
    }

    requestValidation(nv);
    if (const int detected = _detected; detected != AUTO_DETECT) return getTechnique(detected);
    if (!nv.asCullVisitor()) return nullptr;
    const auto bold = std::ranges::find_if(_techniques, &Technique::canDrawUnvalidated);
    return bold == _techniques.end() ? nullptr : bold->get();
}

/// Validates at once if the visitor has the context, and otherwise in the draw that follows a cull.
void Effect::requestValidation(osg::NodeVisitor& nv)
{
    if (osgUtil::CullVisitor* cull = nv.asCullVisitor())
    {
        osg::State* state = cull->getState();
        if (state ? isValidatedFor(*state) : _detected != AUTO_DETECT) return;
        if (state && hasCurrentContext(*state))
            validateFor(*state);
        else
            cull->addDrawable(_validation.get(), cull->getModelViewMatrix());
    }
    else if (auto* compiler = _detected == AUTO_DETECT ? dynamic_cast<osgUtil::GLObjectsVisitor*>(&nv) : nullptr)
    {
        osg::State* state = compiler->getState();
        if (state && (compiler->getMode() & osgUtil::GLObjectsVisitor::COMPILE_STATE_ATTRIBUTES)) validateFor(*state);
    }
}

bool Effect::isValidatedFor(const osg::State& state) const { return _validatedContexts & contextBit(state); }

void Effect::validateFor(osg::State& state)
{
    const std::lock_guard lock(_mutex);
    if (!_techniquesDefined || isValidatedFor(state)) return;

    state.initializeExtensionProcs();
    const auto valid = std::ranges::find_if(_techniques, [&](const auto& each) { return each->validate(state); });
    if (valid == _techniques.end()) warnOfPlainDrawing("none of its techniques is valid on this OpenGL context");
    _detected = std::max(_detected.load(), static_cast<int>(valid - _techniques.begin()));
    _validatedContexts |= contextBit(state);
}

void Effect::warnOfPlainDrawing(const std::string& cause)
{
    if (_warned.exchange(true)) return;
    OSG_WARN << "The effect " << effectName() << (getName().empty() ? "" : " \"" + getName() + '"')
             << " draws its children plainly: " << cause << '.' << std::endl;
}

void Effect::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Group::resizeGLObjectBuffers(maxSize);
    const std::lock_guard lock(_mutex);
    forEachPass(_techniques, [&](osg::StateSet& pass) { pass.resizeGLObjectBuffers(maxSize); });
}

void Effect::releaseGLObjects(osg::State* state) const
{
    osg::Group::releaseGLObjects(state);
    const std::lock_guard lock(_mutex);
    forEachPass(_techniques, [&](osg::StateSet& pass) { pass.releaseGLObjects(state); });
    // The context's ID may go to one of another kind.
    _validatedContexts &= state ? ~contextBit(*state) : 0;
}
} // namespace osgFX
