#include <osg/UserDataContainer>

#include <algorithm>

namespace osg
{

namespace
{

template<class Predicate>
unsigned int indexOfUserObject(const std::vector<ref_ptr<Object>>& objects, std::size_t start, Predicate matches)
{
    const auto first = objects.begin() + std::min(start, objects.size());
    return static_cast<unsigned int>(std::find_if(first, objects.end(), matches) - objects.begin());
}

} // namespace

UserDataContainer::UserDataContainer() = default;
UserDataContainer::UserDataContainer(const UserDataContainer& other, const CopyOp& copyop) : Object(other, copyop) {}
UserDataContainer::~UserDataContainer() = default;

Object* UserDataContainer::getUserObject(const std::string& name, unsigned int startPos)
{
    return getUserObject(getUserObjectIndex(name, startPos));
}

const Object* UserDataContainer::getUserObject(const std::string& name, unsigned int startPos) const
{
    return getUserObject(getUserObjectIndex(name, startPos));
}

DefaultUserDataContainer::DefaultUserDataContainer() = default;
DefaultUserDataContainer::~DefaultUserDataContainer() = default;

DefaultUserDataContainer::DefaultUserDataContainer(const DefaultUserDataContainer& other, const CopyOp& copyop)
    : UserDataContainer(other, copyop), _userData(other._userData), _descriptionList(other._descriptionList)
{
    for (const ref_ptr<Object>& object : other._objectList) _objectList.emplace_back(copyop(object.get()));
}

unsigned int DefaultUserDataContainer::addUserObject(Object* object)
{
    const unsigned int index = getUserObjectIndex(object);
    if (index >= _objectList.size()) _objectList.emplace_back(object);
    return index;
}

void DefaultUserDataContainer::setUserObject(unsigned int i, Object* object)
{
    if (i < _objectList.size()) _objectList[i] = object;
}

void DefaultUserDataContainer::removeUserObject(unsigned int i)
{
    if (i < _objectList.size()) _objectList.erase(_objectList.begin() + i);
}

unsigned int DefaultUserDataContainer::getNumUserObjects() const
{
    return static_cast<unsigned int>(_objectList.size());
}

Object* DefaultUserDataContainer::getUserObject(unsigned int i)
{
    return i < _objectList.size() ? _objectList[i].get() : nullptr;
}

const Object* DefaultUserDataContainer::getUserObject(unsigned int i) const
{
    return i < _objectList.size() ? _objectList[i].get() : nullptr;
}

unsigned int DefaultUserDataContainer::getUserObjectIndex(const Object* object, unsigned int startPos) const
{
    return indexOfUserObject(_objectList, startPos, [&](const Object* held) { return held == object; });
}

unsigned int DefaultUserDataContainer::getUserObjectIndex(const std::string& name, unsigned int startPos) const
{
    return indexOfUserObject(_objectList, startPos,
                             [&](const Object* held) { return held && held->getName() == name; });
}

void DefaultUserDataContainer::setDescriptions(const DescriptionList& descriptions) { _descriptionList = descriptions; }
void DefaultUserDataContainer::addDescription(const std::string& description)
{
    _descriptionList.push_back(description);
}

unsigned int DefaultUserDataContainer::getNumDescriptions() const
{
    return static_cast<unsigned int>(_descriptionList.size());
}

const Object* getUserObject(const Object* object, const std::string& name)
{
    const UserDataContainer* container = object->getUserDataContainer();
    return container ? container->getUserObject(name) : nullptr;
}

Object* getUserObject(Object* object, const std::string& name)
{
    return const_cast<Object*>(getUserObject(static_cast<const Object*>(object), name));
}

} // namespace osg
