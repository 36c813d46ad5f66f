#include <osgDB/SharedStateManager>

#include <osg/Texture>

#include <mutex>

namespace osgDB
{
namespace
{

/// The three bits of a kind follow each other: static, unspecified, dynamic.
bool modeAllows(unsigned int mode, unsigned int staticBit, osg::Object::DataVariance variance)
{
    const int shift = variance == osg::Object::STATIC ? 0 : variance == osg::Object::UNSPECIFIED ? 1 : 2;
    return mode & (staticBit << shift);
}

/// Comparing does not see callbacks, so a replacement would lose them.
bool isAnimated(const osg::StateSet& stateSet)
{
    return stateSet.requiresUpdateTraversal() || stateSet.requiresEventTraversal();
}

bool isAnimated(const osg::StateAttribute& texture)
{
    return texture.getUpdateCallback() || texture.getEventCallback();
}

template<class Set, class T> T* findEqual(const Set& known, T* object)
{
    // The key must not delete an object that nobody owns yet.
    osg::ref_ptr<T> key = object;
    const auto found = known.find(key);
    key.release();
    return found == known.end() ? nullptr : found->get();
}

std::unique_lock<OpenThreads::Mutex> lockIfGiven(OpenThreads::Mutex* mutex)
{
    return mutex ? std::unique_lock(*mutex) : std::unique_lock<OpenThreads::Mutex>();
}

} // namespace

SharedStateManager::SharedStateManager(unsigned int mode) : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _shareMode(mode) {}

void SharedStateManager::setShareMode(unsigned int mode)
{
    const std::lock_guard lock(_listMutex);
    _shareMode = mode;
}

bool SharedStateManager::shareTexture(osg::Object::DataVariance variance)
{
    return modeAllows(_shareMode, SHARE_STATIC_TEXTURES, variance);
}

bool SharedStateManager::shareStateSet(osg::Object::DataVariance variance)
{
    return modeAllows(_shareMode, SHARE_STATIC_STATESETS, variance);
}

osg::StateAttribute* SharedStateManager::find(osg::StateAttribute* texture)
{
    const std::lock_guard lock(_listMutex);
    return findEqual(_sharedTextureList, texture);
}

osg::StateSet* SharedStateManager::find(osg::StateSet* stateSet)
{
    const std::lock_guard lock(_listMutex);
    return findEqual(_sharedStateSetList, stateSet);
}

bool SharedStateManager::isShared(osg::StateSet* stateSet)
{
    const std::lock_guard lock(_listMutex);
    return stateSet && shareStateSet(stateSet->getDataVariance()) && find(stateSet);
}

bool SharedStateManager::isShared(osg::Texture* texture)
{
    const std::lock_guard lock(_listMutex);
    return texture && shareTexture(texture->getDataVariance()) && find(texture);
}

void SharedStateManager::share(osg::Node* node, OpenThreads::Mutex* mutex)
{
    const std::lock_guard lock(_listMutex);
    _mutex = mutex;
    if (node) node->accept(*this);
    _mutex = nullptr;
}

void SharedStateManager::apply(osg::Node& node)
{
    if (osg::StateSet* stateSet = node.getStateSet()) process(stateSet, &node);
    traverse(node);
}

/// Sharing a StateSet shares its textures too, which a dynamic one must not suffer unasked.
bool SharedStateManager::holdsPrivateTexture(const osg::StateSet& stateSet)
{
    for (unsigned int unit = 0; unit < stateSet.getNumTextureAttributeLists(); ++unit)
    {
        const osg::StateAttribute* texture = stateSet.getTextureAttribute(unit, osg::StateAttribute::TEXTURE);
        if (texture && texture->getDataVariance() == DYNAMIC && !shareTexture(DYNAMIC)) return true;
    }
    return false;
}

void SharedStateManager::process(osg::StateSet* stateSet, osg::Object* parent)
{
    const std::lock_guard lock(_listMutex);
    if (shareStateSet(stateSet->getDataVariance()) && !isAnimated(*stateSet) && !holdsPrivateTexture(*stateSet))
    {
        const auto [known, isNew] = _sharedStateSetList.insert(stateSet);
        if (*known != stateSet) setStateSet(known->get(), parent);
        if (!isNew) return;
    }
    shareTextures(stateSet);
}

void SharedStateManager::setStateSet(osg::StateSet* stateSet, osg::Object* parent)
{
    const auto lock = lockIfGiven(_mutex);
    if (osg::Node* node = parent->asNode()) node->setStateSet(stateSet);
}

void SharedStateManager::shareTextures(osg::StateSet* stateSet)
{
    const std::lock_guard listLock(_listMutex);
    for (unsigned int unit = 0; unit < stateSet->getNumTextureAttributeLists(); ++unit)
    {
        const auto* entry = stateSet->getTextureAttributePair(unit, osg::StateAttribute::TEXTURE);
        if (!entry || !shareTexture(entry->first->getDataVariance()) || isAnimated(*entry->first)) continue;
        osg::StateAttribute* known = _sharedTextureList.insert(entry->first).first->get();
        if (known == entry->first) continue;
        const auto lock = lockIfGiven(_mutex);
        stateSet->setTextureAttribute(unit, known, entry->second);
    }
}

void SharedStateManager::prune()
{
    const auto unused = [](const auto& object) { return object->referenceCount() == 1; };
    const std::lock_guard lock(_listMutex);
    // StateSets first, since they hold the textures.
    std::erase_if(_sharedStateSetList, unused);
    std::erase_if(_sharedTextureList, unused);
}

void SharedStateManager::releaseGLObjects(osg::State* state) const
{
    const std::lock_guard lock(_listMutex);
    for (const auto& stateSet : _sharedStateSetList) stateSet->releaseGLObjects(state);
    for (const auto& texture : _sharedTextureList) texture->releaseGLObjects(state);
}

} // namespace osgDB
