#include <osgDB/ObjectWrapper>

#include "ClassPlan.h"

#include <osgDB/Registry>

#include <algorithm>
#include <mutex>

namespace osgDB
{

ObjectWrapper::ObjectWrapper() = default;
ObjectWrapper::~ObjectWrapper() = default;

ObjectWrapper::ObjectWrapper(CreateInstanceFunc* createInstanceFunc, const std::string& name,
                             const std::string& associates)
    : ObjectWrapper(createInstanceFunc, std::string(), name, associates)
{}

ObjectWrapper::ObjectWrapper(CreateInstanceFunc* createInstanceFunc, const std::string& domain, const std::string& name,
                             const std::string& associates)
    : _createInstanceFunc(createInstanceFunc), _domain(domain), _name(name)
{
    splitAssociates(associates, _associates);
}

void ObjectWrapper::splitAssociates(const std::string& names, RevisionAssociateList& list, char separator)
{
    StringList pieces;
    split(names, pieces, separator);
    list.insert(list.end(), pieces.begin(), pieces.end());
}

void ObjectWrapper::addSerializer(BaseSerializer* serializer, BaseSerializer::Type type)
{
    serializer->_firstVersion = _version;
    _serializers.emplace_back(serializer);
    _typeList.push_back(type);
}

void ObjectWrapper::markSerializerAsRemoved(const std::string& name)
{
    for (const auto& serializer : _serializers)
        if (serializer->getName() == name) serializer->_lastVersion = std::min(serializer->_lastVersion, _version - 1);
}

void ObjectWrapper::markAssociateAsRemoved(const std::string& name)
{
    for (ObjectWrapperAssociate& associate : _associates)
        if (associate._name == name) associate._lastVersion = _version - 1;
}

void ObjectWrapper::markAssociateAsAdded(const std::string& name)
{
    for (ObjectWrapperAssociate& associate : _associates)
        if (associate._name == name) associate._firstVersion = _version;
}

BaseSerializer* ObjectWrapper::getSerializer(const std::string& name)
{
    BaseSerializer::Type type = BaseSerializer::RW_UNDEFINED;
    return getSerializer(name, type);
}

BaseSerializer* ObjectWrapper::getSerializer(const std::string& name, BaseSerializer::Type& type)
{
    std::vector<ObjectWrapper*> chain = {this};
    for (const ObjectWrapperAssociate& associate : _associates)
        if (ObjectWrapper* wrapper = serialization::wrappers().findWrapper(associate._name)) chain.push_back(wrapper);

    for (ObjectWrapper* wrapper : chain)
        for (std::size_t i = 0; i < wrapper->_serializers.size(); ++i)
        {
            if (wrapper->_serializers[i]->getName() != name) continue;
            type = wrapper->_typeList[i];
            return wrapper->_serializers[i].get();
        }
    type = BaseSerializer::RW_UNDEFINED;
    return nullptr;
}

void ObjectWrapper::addFinishedObjectReadCallback(FinishedObjectReadCallback* callback)
{
    _finishedObjectReadCallbacks.emplace_back(callback);
}

bool ObjectWrapper::read(InputStream& is, osg::Object& object)
{
    const int version = is.getFileVersion(_domain);
    bool complete = true;
    for (const auto& serializer : _serializers)
        if (serializer->isStoredIn(version)) complete &= serializer->read(is, object);
    if (is.getException()) return false;
    for (const auto& callback : _finishedObjectReadCallbacks) callback->objectRead(is, object);
    return complete;
}

bool ObjectWrapper::write(OutputStream& os, const osg::Object& object)
{
    const int version = os.getFileVersion(_domain);
    bool complete = true;
    for (const auto& serializer : _serializers)
        if (serializer->isStoredIn(version)) complete &= serializer->write(os, object);
    return complete;
}

bool ObjectWrapper::readSchema(const StringList& properties, const TypeList&)
{
    resetSchema();
    StringList unknown;
    const std::vector<std::size_t> order = serialization::orderBySchema(*this, properties, unknown);
    _backupSerializers.swap(_serializers);
    _backupTypeList.swap(_typeList);
    for (std::size_t index : order)
    {
        _serializers.push_back(_backupSerializers[index]);
        _typeList.push_back(_backupTypeList[index]);
    }
    return unknown.empty();
}

void ObjectWrapper::writeSchema(StringList& properties, TypeList& types)
{
    for (std::size_t i = 0; i < _serializers.size(); ++i)
    {
        if (!_serializers[i]->supportsReadWrite()) continue;
        properties.push_back(_serializers[i]->getName());
        types.push_back(_typeList[i]);
    }
}

void ObjectWrapper::resetSchema()
{
    if (_backupSerializers.empty()) return;
    _serializers = std::exchange(_backupSerializers, {});
    _typeList = std::exchange(_backupTypeList, {});
}

void ObjectWrapper::addMethodObject(const std::string& methodName, MethodObject* method)
{
    _methodObjectMap.emplace(methodName, method);
}

void ObjectWrapper::setupAssociatesRevisionsInheritanceIfRequired()
{
    // Looked up before the lock is taken, since that may load a library.
    std::vector<const ObjectWrapper*> bases;
    for (const ObjectWrapperAssociate& associate : _associates)
    {
        const ObjectWrapper* base = serialization::wrappers().findWrapper(associate._name);
        if (base && base != this && base->_domain == _domain) bases.push_back(base);
    }

    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (std::exchange(_isAssociatesRevisionsInheritanceDone, true)) return;
    for (const ObjectWrapper* base : bases)
        for (const ObjectWrapperAssociate& inherited : base->_associates)
            for (ObjectWrapperAssociate& own : _associates)
            {
                if (own._name != inherited._name) continue;
                own._firstVersion = std::max(own._firstVersion, inherited._firstVersion);
                own._lastVersion = std::min(own._lastVersion, inherited._lastVersion);
            }
}

WrapperRegistration::WrapperRegistration(ObjectWrapper* wrapper) : _wrapper(wrapper) {}

WrapperRegistration::~WrapperRegistration()
{
    if (_manager) _manager->removeWrapper(_wrapper.get());
}

void WrapperRegistration::publish()
{
    _manager = &serialization::wrappers();
    _manager->addWrapper(_wrapper.get());
}

RegisterWrapperProxy::RegisterWrapperProxy(ObjectWrapper::CreateInstanceFunc* createInstanceFunc,
                                           const std::string& name, const std::string& associates,
                                           AddPropFunc addProperties)
    : WrapperRegistration(new ObjectWrapper(createInstanceFunc, name, associates))
{
    if (addProperties) addProperties(_wrapper.get());
    publish();
}

RegisterCustomWrapperProxy::RegisterCustomWrapperProxy(ObjectWrapper::CreateInstanceFunc* createInstanceFunc,
                                                       const std::string& domain, const std::string& name,
                                                       const std::string& associates, AddPropFunc addProperties)
    : WrapperRegistration(new ObjectWrapper(createInstanceFunc, domain, name, associates))
{
    if (addProperties) addProperties(domain.c_str(), _wrapper.get());
    publish();
}

RegisterCompressorProxy::RegisterCompressorProxy(const std::string& name, BaseCompressor* compressor)
    : _compressor(compressor), _manager(&serialization::wrappers())
{
    _compressor->setName(name);
    _manager->addCompressor(compressor);
}

RegisterCompressorProxy::~RegisterCompressorProxy() { _manager->removeCompressor(_compressor.get()); }

} // namespace osgDB
