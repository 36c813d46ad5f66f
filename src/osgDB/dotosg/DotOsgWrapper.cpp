#include <osgDB/DotOsgWrapper>

#include "Reading.h"
#include "Writing.h"
#include "osg/util/Text.h"

#include <osgDB/Registry>

#include <mutex>

namespace osgDB
{

namespace
{

template<class T> T* readOfClass(Input& input)
{
    return dynamic_cast<T*>(dotosg::Reading::of(input).read(input, type_wrapper<T>()));
}

struct SameKindAs : basic_type_wrapper
{
    explicit SameKindAs(const osg::Object& object) : sample(object) {}
    bool matches(const osg::Object* proto) const override { return sample.isSameKindAs(proto); }

    const osg::Object& sample;
};

} // namespace

DotOsgWrapper::DotOsgWrapper(osg::Object* proto, const std::string& name, const std::string& associates,
                             ReadFunc readFunc, WriteFunc writeFunc, ReadWriteMode readWriteMode)
    : _prototype(proto), _name(name), _associates(osg::text::split(associates)), _readFunc(readFunc),
      _writeFunc(writeFunc), _readWriteMode(readWriteMode)
{}

DotOsgWrapper::~DotOsgWrapper() = default;

using Manager = DeprecatedDotOsgWrapperManager;

DeprecatedDotOsgWrapperManager::~DeprecatedDotOsgWrapperManager() = default;

void Manager::addDotOsgWrapper(DotOsgWrapper* wrapper)
{
    const std::lock_guard lock(_mutex);
    if (wrapper) _wrappers.emplace_back(wrapper);
}

void Manager::removeDotOsgWrapper(DotOsgWrapper* wrapper)
{
    const std::lock_guard lock(_mutex);
    std::erase(_wrappers, wrapper);
}

Manager::WrapperList Manager::getDotOsgWrappers() const
{
    const std::lock_guard lock(_mutex);
    return _wrappers;
}

osg::Object* Manager::readObjectOfType(const osg::Object& sample, Input& input)
{
    return readObjectOfType(SameKindAs(sample), input);
}

osg::Object* Manager::readObjectOfType(const basic_type_wrapper& wanted, Input& input)
{
    return dotosg::Reading::of(input).read(input, wanted);
}

osg::Object* Manager::readObject(Input& input) { return readOfClass<osg::Object>(input); }
osg::Image* Manager::readImage(Input& input) { return readOfClass<osg::Image>(input); }
osg::Drawable* Manager::readDrawable(Input& input) { return readOfClass<osg::Drawable>(input); }
osg::Uniform* Manager::readUniform(Input& input) { return readOfClass<osg::Uniform>(input); }
osg::StateAttribute* Manager::readStateAttribute(Input& input) { return readOfClass<osg::StateAttribute>(input); }
osg::Node* Manager::readNode(Input& input) { return readOfClass<osg::Node>(input); }
osg::Shader* Manager::readShader(Input& input) { return readOfClass<osg::Shader>(input); }

bool Manager::writeObject(const osg::Object& object, Output& output)
{
    return dotosg::Writing::of(output).write(output, object);
}

bool Manager::getLibraryFileNamesToTry(const std::string& name, FileNames& fileNames)
{
    // The name comes from a file, and must not become a path.
    const std::string kit(dotosg::kitOf(name));
    if (kit.empty() || osg::text::lowerCase(kit).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != kit.npos)
        return false;
    Registry& registry = *Registry::instance();
    fileNames.push_back(registry.createLibraryNameForExtension("deprecated_" + kit));
    fileNames.push_back(registry.createLibraryNameForNodeKit(kit));
    fileNames.push_back(registry.createLibraryNameForExtension(kit));
    return true;
}

RegisterDotOsgWrapperProxy::RegisterDotOsgWrapperProxy(osg::Object* proto, const std::string& name,
                                                       const std::string& associates, DotOsgWrapper::ReadFunc readFunc,
                                                       DotOsgWrapper::WriteFunc writeFunc,
                                                       DotOsgWrapper::ReadWriteMode readWriteMode)
    : _wrapper(new DotOsgWrapper(proto, name, associates, readFunc, writeFunc, readWriteMode))
{
    dotosg::wrapperManager().addDotOsgWrapper(_wrapper.get());
}

RegisterDotOsgWrapperProxy::~RegisterDotOsgWrapperProxy()
{
    dotosg::wrapperManager().removeDotOsgWrapper(_wrapper.get());
}

} // namespace osgDB
