#include <osgDB/ClassInterface>

#include "PropertyValues.h"
#include "osg/util/Text.h"
#include "osgDB/serialization/Extension.h"

namespace osgDB
{

namespace
{

using PropertyType = BaseSerializer::Type;

ObjectWrapper* wrapperNamed(const std::string& className)
{
    return Registry::instance()->getObjectWrapperManager()->findWrapper(className);
}

/// The class's own wrapper, then those of its bases from the nearest on.
std::vector<ObjectWrapper*> wrapperChain(const std::string& className)
{
    ObjectWrapper* own = wrapperNamed(className);
    if (!own) return {};
    std::vector<ObjectWrapper*> chain = {own};
    for (const ObjectWrapperAssociate& associate : own->getAssociates())
        if (ObjectWrapper* base = wrapperNamed(associate._name); base && base != own)
            chain.insert(chain.begin() + 1, base);
    return chain;
}

std::vector<const MethodObject*> methodsNamed(const std::string& className, const std::string& methodName)
{
    std::vector<const MethodObject*> methods;
    for (const ObjectWrapper* wrapper : wrapperChain(className))
        for (auto [entry, last] = wrapper->getMethodObjectMap().equal_range(methodName); entry != last; ++entry)
            methods.push_back(entry->second.get());
    return methods;
}

const osg::Object* userObjectNamed(const osg::Object& object, const std::string& name)
{
    const osg::UserDataContainer* container = object.getUserDataContainer();
    return container ? container->getUserObject(name) : nullptr;
}

/// A value object is named after its type, as Vec3fValueObject is.
PropertyType typeOfUserObject(const osg::Object& object)
{
    for (const reflection::ValueLayout& layout : reflection::valueLayouts())
        if (osg::text::equalIgnoringCase(object.className(), std::string(layout.name) + "ValueObject"))
            return layout.code;
    return object.asImage() ? BaseSerializer::RW_IMAGE : BaseSerializer::RW_OBJECT;
}

/// A property with only one accessor says so in its usage.
bool propertyAllows(const BaseSerializer* property, BaseSerializer::Usage usage)
{
    return property && (property->getUsage() & (usage | BaseSerializer::READ_WRITE_PROPERTY));
}

bool isPointerType(PropertyType type) { return type == BaseSerializer::RW_OBJECT || type == BaseSerializer::RW_IMAGE; }

} // namespace

PropertyType getTypeEnumFromPtr(const osg::Object*) { return getTypeEnum<osg::Object*>(); }
PropertyType getTypeEnumFromPtr(const osg::Image*) { return getTypeEnum<osg::Image*>(); }
const char* getTypeStringFromPtr(const osg::Object*) { return getTypeString<osg::Object*>(); }
const char* getTypeStringFromPtr(const osg::Image*) { return getTypeString<osg::Image*>(); }

ClassInterface::ClassInterface()
{
    for (const reflection::ValueLayout& layout : reflection::valueLayouts())
    {
        _typeNameToTypeMap[layout.name] = layout.code;
        _typeToTypeNameMap[layout.code] = layout.name;
    }
}

std::string ClassInterface::getTypeName(PropertyType type) const
{
    return _typeToTypeNameMap.contains(type) ? _typeToTypeNameMap.at(type) : std::string();
}

PropertyType ClassInterface::getType(const std::string& typeName) const
{
    return _typeNameToTypeMap.contains(typeName) ? _typeNameToTypeMap.at(typeName) : BaseSerializer::RW_UNDEFINED;
}

bool ClassInterface::areTypesCompatible(PropertyType lhs, PropertyType rhs) const
{
    const auto plain = [](PropertyType type) {
        return type == BaseSerializer::RW_ENUM     ? BaseSerializer::RW_INT
               : type == BaseSerializer::RW_GLENUM ? BaseSerializer::RW_UINT
               : type == BaseSerializer::RW_MATRIX ? BaseSerializer::RW_MATRIXD
                                                   : type;
    };
    return plain(lhs) == plain(rhs) || (lhs == BaseSerializer::RW_IMAGE && rhs == BaseSerializer::RW_OBJECT);
}

osg::Object* ClassInterface::createObject(const std::string& compoundClassName) const
{
    if (const ObjectWrapper* wrapper = wrapperNamed(compoundClassName)) return wrapper->createInstance();
    OSG_WARN << "Cannot create an object of the class " << compoundClassName << ": it has no serializers" << std::endl;
    return nullptr;
}

bool ClassInterface::isObjectOfType(const osg::Object* object, const std::string& compoundClassName) const
{
    if (!object) return false;
    const std::string own = object->getCompoundClassName();
    return own == compoundClassName ||
           std::ranges::count(wrapperChain(own), compoundClassName, &ObjectWrapper::getName) > 0;
}

ObjectWrapper* ClassInterface::getObjectWrapper(const osg::Object* object) const
{
    return object ? wrapperNamed(object->getCompoundClassName()) : nullptr;
}

BaseSerializer* ClassInterface::getSerializer(const osg::Object* object, const std::string& propertyName,
                                              PropertyType& type) const
{
    ObjectWrapper* wrapper = getObjectWrapper(object);
    return wrapper ? wrapper->getSerializer(propertyName, type) : nullptr;
}

bool ClassInterface::getPropertyType(const osg::Object* object, const std::string& propertyName,
                                     PropertyType& type) const
{
    if (getSerializer(object, propertyName, type)) return true;
    const osg::Object* userObject = object ? userObjectNamed(*object, propertyName) : nullptr;
    if (userObject) type = typeOfUserObject(*userObject);
    return userObject != nullptr;
}

bool ClassInterface::getSupportedProperties(const osg::Object* object, PropertyMap& properties,
                                            bool searchAssociates) const
{
    if (!getObjectWrapper(object)) return false;
    for (const ObjectWrapper* wrapper : wrapperChain(object->getCompoundClassName()))
    {
        const auto listed = [&](const ObjectPropertyMap& lists) {
            return lists.contains(wrapper->getName()) ? lists.at(wrapper->getName()) : PropertyMap();
        };
        properties.merge(listed(_whiteList));
        const PropertyMap hidden = listed(_blackList);
        for (std::size_t i = 0; i < wrapper->getSerializerList().size(); ++i)
        {
            const BaseSerializer* property = wrapper->getSerializerList()[i].get();
            if (!hidden.contains(property->getName()) && !dynamic_cast<const serialization::Extension*>(property))
                properties.emplace(property->getName(), wrapper->getTypeList()[i]);
        }
        if (!searchAssociates) break;
    }
    return true;
}

bool ClassInterface::copyPropertyDataFromObject(const osg::Object* object, const std::string& propertyName, void* value,
                                                unsigned int valueSize, PropertyType valueType)
{
    PropertyType type{};
    BaseSerializer* property = getSerializer(object, propertyName, type);
    return propertyAllows(property, BaseSerializer::GET_PROPERTY) && areTypesCompatible(type, valueType) &&
           reflection::getValue(*property, *object, value, valueSize, valueType);
}

bool ClassInterface::copyPropertyDataToObject(osg::Object* object, const std::string& propertyName, const void* value,
                                              unsigned int valueSize, PropertyType valueType)
{
    PropertyType type{};
    BaseSerializer* property = getSerializer(object, propertyName, type);
    if (!propertyAllows(property, BaseSerializer::SET_PROPERTY)) return false;
    if (areTypesCompatible(valueType, type))
        return reflection::setValue(*property, *object, value, valueSize, valueType);
    OSG_NOTICE << "The property " << propertyName << " of " << object->getCompoundClassName() << " takes "
               << getTypeName(type) << ", not " << getTypeName(valueType) << std::endl;
    return false;
}

bool ClassInterface::copyPropertyObjectFromObject(const osg::Object* object, const std::string& propertyName,
                                                  void* value, unsigned int valueSize, PropertyType valueType)
{
    PropertyType type{};
    BaseSerializer* property = getSerializer(object, propertyName, type);
    return propertyAllows(property, BaseSerializer::GET_PROPERTY) && isPointerType(type) &&
           valueSize == sizeof(void*) && areTypesCompatible(type, valueType) && property->get(*object, value);
}

bool ClassInterface::copyPropertyObjectToObject(osg::Object* object, const std::string& propertyName, const void* value,
                                                unsigned int valueSize, PropertyType valueType)
{
    PropertyType type{};
    BaseSerializer* property = getSerializer(object, propertyName, type);
    if (!propertyAllows(property, BaseSerializer::SET_PROPERTY) || !isPointerType(type) || valueSize != sizeof(void*))
        return false;
    const bool clears = *static_cast<const ObjectPtr*>(value) == nullptr;
    return (clears || areTypesCompatible(valueType, type)) && property->set(*object, const_cast<void*>(value));
}

template<> bool ClassInterface::getProperty(const osg::Object* object, const std::string& name, ObjectPtr& value)
{
    if (copyPropertyObjectFromObject(object, name, static_cast<void*>(&value), sizeof(void*),
                                     BaseSerializer::RW_OBJECT))
        return true;
    const osg::Object* userObject = userObjectNamed(*object, name);
    if (userObject) value = const_cast<ObjectPtr>(userObject);
    return userObject != nullptr;
}

template<> bool ClassInterface::setProperty(osg::Object* object, const std::string& name, const ObjectPtr& value)
{
    const PropertyType type = value && value->asImage() ? BaseSerializer::RW_IMAGE : BaseSerializer::RW_OBJECT;
    if (copyPropertyObjectToObject(object, name, static_cast<const void*>(&value), sizeof(void*), type)) return true;

    // The new object may be the old one, and have no other owner.
    const osg::ref_ptr<osg::Object> kept = value;
    osg::UserDataContainer& container = *object->getOrCreateUserDataContainer();
    if (container.getUserObject(name)) container.removeUserObject(container.getUserObjectIndex(name));
    if (!kept) return true;
    kept->setName(name);
    container.addUserObject(kept.get());
    return true;
}

bool ClassInterface::hasMethod(const std::string& compoundClassName, const std::string& methodName) const
{
    return !methodsNamed(compoundClassName, methodName).empty();
}

bool ClassInterface::hasMethod(const osg::Object* object, const std::string& methodName) const
{
    return object && hasMethod(object->getCompoundClassName(), methodName);
}

bool ClassInterface::run(void* object, const std::string& compoundClassName, const std::string& methodName,
                         osg::Parameters& inputParameters, osg::Parameters& outputParameters) const
{
    return std::ranges::any_of(methodsNamed(compoundClassName, methodName), [&](const MethodObject* method) {
        return method->run(object, inputParameters, outputParameters);
    });
}

bool ClassInterface::run(osg::Object* object, const std::string& methodName, osg::Parameters& inputParameters,
                         osg::Parameters& outputParameters) const
{
    // A method wants the whole object, where Object may be a virtual base.
    return object && run(dynamic_cast<void*>(object), object->getCompoundClassName(), methodName, inputParameters,
                         outputParameters);
}

} // namespace osgDB
