#include <osg/Object>

#include <osg/UserDataContainer>

#include <utility>

namespace osg
{

Object::Object(const Object& other, const CopyOp& copyop)
    : Referenced(other), _dataVariance(other._dataVariance), _name(other._name)
{
    UserDataContainer* container = other._userDataContainer;
    const bool deep = container && (copyop.getCopyFlags() & CopyOp::DEEP_COPY_USERDATA);
    setUserDataContainer(deep ? osg::clone(container, copyop) : container);
}

Object::~Object() { setUserDataContainer(nullptr); }

std::string Object::getCompoundClassName() const { return std::string(libraryName()) + "::" + className(); }

void Object::setName(const char* name) { setName(std::string(name ? name : "")); }

void Object::setUserDataContainer(UserDataContainer* container)
{
    if (container) container->ref();
    if (UserDataContainer* previous = std::exchange(_userDataContainer, container)) previous->unref();
}

UserDataContainer* Object::getOrCreateUserDataContainer()
{
    if (!_userDataContainer) setUserDataContainer(new DefaultUserDataContainer);
    return _userDataContainer;
}

void Object::setUserData(Referenced* data)
{
    if (data || _userDataContainer) getOrCreateUserDataContainer()->setUserData(data);
}

Referenced* Object::getUserData() { return _userDataContainer ? _userDataContainer->getUserData() : nullptr; }

const Referenced* Object::getUserData() const
{
    return _userDataContainer ? std::as_const(*_userDataContainer).getUserData() : nullptr;
}

DummyObject::~DummyObject() = default;

void detail::rejectClone(const Object* original, Object* copy)
{
    const ref_ptr<Object> discarded = copy;
    if (original)
        OSG_WARN << "Cannot clone " << original->getCompoundClassName() << " \"" << original->getName()
                 << "\": its class does not make copies of its own type" << std::endl;
    else
        OSG_WARN << "Cannot clone a null object" << std::endl;
}

} // namespace osg
