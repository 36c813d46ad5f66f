// A StateSet as a whole: copying, merging, uniforms, defines and render bins.
#include <osg/StateSet>

#include "ParentLinks.h"
#include "StateSetLinks.h"

#include <osg/BlendFunc>
#include <osg/Material>
#include <osg/Program>

namespace osg
{
namespace
{
unsigned flagsOf(unsigned modeValue) { return modeValue; }
template<class T> unsigned flagsOf(const std::pair<T, unsigned>& entry) { return entry.second; }

/// Calls take(key, entry) for each entry of the lower list that the upper one does not override.
template<class List, class Take> void forEachWinner(const List& upper, const List& lower, Take take)
{
    for (const auto& [key, entry] : lower)
    {
        const auto* above = stateset::valueAt(upper, key);
        const bool overridden =
            above && (flagsOf(*above) & StateAttribute::OVERRIDE) && !(flagsOf(entry) & StateAttribute::PROTECTED);
        if (!overridden) take(key, entry);
    }
}

template<class List> void mergeValues(List& upper, const List& lower)
{
    forEachWinner(upper, lower, [&](const auto& key, const auto& entry) { upper[key] = entry; });
}
} // namespace

StateSet::StateSet() = default;

StateSet::StateSet(const StateSet& other, const CopyOp& copyop)
    : Object(other, copyop), _modeList(other._modeList), _textureModeList(other._textureModeList),
      _textureAttributeList(other._textureAttributeList.size()), _defineList(other._defineList),
      _renderingHint(other._renderingHint), _binMode(other._binMode), _binNum(other._binNum),
      _nestRenderBins(other._nestRenderBins), _binName(other._binName)
{
    const auto copyList = [&](auto& list, const auto& originals) {
        for (const auto& [key, entry] : originals)
            if (auto* copy = copyop(entry.first.get())) Links::put(*this, list, key, *copy, entry.second);
    };
    copyList(_attributeList, other._attributeList);
    for (std::size_t unit = 0; unit < _textureAttributeList.size(); ++unit)
        copyList(_textureAttributeList[unit], other._textureAttributeList[unit]);
    copyList(_uniformList, other._uniformList);

    const auto copyCallback = [&](const ref_ptr<Callback>& original) -> ref_ptr<Callback> {
        const ref_ptr<osg::Callback> copy = copyop(static_cast<const osg::Callback*>(original.get()));
        return dynamic_cast<Callback*>(copy.get());
    };
    _updateCallback = copyCallback(other._updateCallback);
    _eventCallback = copyCallback(other._eventCallback);
}

StateSet::~StateSet()
{
    Links::forEachChild(*this, [this](auto& child) { Links::abandon(*this, child); });
}

void StateSet::addParent(Node* parent) { parentLinks::add(_parents, _parentIndex, parent); }

void StateSet::removeParent(Node* parent) { parentLinks::remove(_parents, _parentIndex, parent); }

void StateSet::setGlobalDefaults()
{
    setRenderingHint(DEFAULT_BIN);
    setMode(GL_DEPTH_TEST, StateAttribute::ON);
    setAttributeAndModes(new BlendFunc, StateAttribute::OFF);

    const ref_ptr<Material> material = new Material;
    material->setColorMode(Material::AMBIENT_AND_DIFFUSE);
    setAttribute(material);
}

void StateSet::clear()
{
    setRenderingHint(DEFAULT_BIN);
    _modeList.clear();
    _textureModeList.clear();
    Links::replace(*this, _attributeList, {});
    Links::replace(*this, _textureAttributeList, {});
    Links::replace(*this, _uniformList, {});
}

void StateSet::merge(const StateSet& other)
{
    const auto mergeObjects = [this](auto& upper, const auto& lower) {
        forEachWinner(upper, lower, [&](const auto& key, const auto& entry) {
            if (entry.first.valid()) Links::put(*this, upper, key, *entry.first, entry.second);
        });
    };
    mergeValues(_modeList, other._modeList);
    mergeValues(_defineList, other._defineList);
    mergeObjects(_attributeList, other._attributeList);
    mergeObjects(_uniformList, other._uniformList);
    for (unsigned unit = 0; unit < other._textureModeList.size(); ++unit)
        mergeValues(getOrCreateTextureModeList(unit), other._textureModeList[unit]);
    for (unsigned unit = 0; unit < other._textureAttributeList.size(); ++unit)
        mergeObjects(getOrCreateTextureAttributeList(unit), other._textureAttributeList[unit]);

    if (other.useRenderBinDetails() && !useRenderBinDetails())
    {
        _renderingHint = other._renderingHint;
        setRenderBinDetails(other._binNum, other._binName, other._binMode);
    }
}

void StateSet::addUniform(Uniform* uniform, StateAttribute::OverrideValue value)
{
    if (uniform) Links::put(*this, _uniformList, uniform->getName(), *uniform, value);
}

void StateSet::removeUniform(const std::string& name) { Links::erase(*this, _uniformList, name); }

void StateSet::removeUniform(Uniform* uniform)
{
    if (uniform && getUniform(uniform->getName()) == uniform) removeUniform(uniform->getName());
}

Uniform* StateSet::getUniform(const std::string& name) { return stateset::objectOf(getUniformPair(name)); }

const Uniform* StateSet::getUniform(const std::string& name) const { return stateset::objectOf(getUniformPair(name)); }

Uniform* StateSet::getOrCreateUniform(const std::string& name, Uniform::Type type, unsigned int numElements)
{
    Uniform* uniform = getUniform(name);
    if (uniform && uniform->getType() == type) return uniform;
    uniform = new Uniform(type, name, int(numElements));
    addUniform(uniform);
    return uniform;
}

const StateSet::RefUniformPair* StateSet::getUniformPair(const std::string& name) const
{
    return stateset::valueAt(_uniformList, name);
}

void StateSet::setUniformList(UniformList& uniforms) { Links::replace(*this, _uniformList, uniforms); }

void StateSet::setDefine(const std::string& name, StateAttribute::OverrideValue value) { setDefine(name, "", value); }

void StateSet::setDefine(const std::string& name, const std::string& text, StateAttribute::OverrideValue value)
{
    _defineList[name] = DefinePair(text, value);
}

void StateSet::removeDefine(const std::string& name) { _defineList.erase(name); }

StateSet::DefinePair* StateSet::getDefinePair(const std::string& name) { return stateset::valueAt(_defineList, name); }

const StateSet::DefinePair* StateSet::getDefinePair(const std::string& name) const
{
    return stateset::valueAt(_defineList, name);
}

void StateSet::setRenderingHint(int hint)
{
    _renderingHint = hint;
    if (hint == TRANSPARENT_BIN)
        setRenderBinDetails(10, "DepthSortedBin");
    else if (hint == OPAQUE_BIN)
        setRenderBinDetails(0, "RenderBin");
    else
        setRenderBinToInherit();
}

void StateSet::setRenderBinDetails(int number, const std::string& name, RenderBinMode mode)
{
    _binNum = number;
    _binName = name;
    _binMode = mode;
}

void StateSet::setRenderBinToInherit() { setRenderBinDetails(0, "", INHERIT_RENDERBIN_DETAILS); }

bool StateSet::checkValidityOfAssociatedModes(State& state) const
{
    bool valid = true;
    Links::forEachAttribute(*this, [&](StateAttribute& each) { valid &= each.checkValidityOfAssociatedModes(state); });
    return valid;
}

void StateSet::setThreadSafeRefUnref(bool threadSafe)
{
    Object::setThreadSafeRefUnref(threadSafe);
    Links::forEachChild(*this, [=](Object& child) { child.setThreadSafeRefUnref(threadSafe); });
}

void StateSet::compileGLObjects(State& state) const
{
    Links::forEachAttribute(*this, [&](StateAttribute& each) {
        // Only a draw knows the defines, and without them the shaders may not even compile.
        const auto* program = dynamic_cast<const Program*>(&each);
        if (!program || program->getShaderDefines().empty()) each.compileGLObjects(state);
    });
}

void StateSet::resizeGLObjectBuffers(unsigned int maxSize)
{
    Links::forEachAttribute(*this, [=](StateAttribute& each) { each.resizeGLObjectBuffers(maxSize); });
}

void StateSet::releaseGLObjects(State* state) const
{
    Links::forEachAttribute(*this, [=](StateAttribute& each) { each.releaseGLObjects(state); });
}
} // namespace osg
