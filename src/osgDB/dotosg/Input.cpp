#include <osgDB/Input>

#include "Reading.h"

#include <osgDB/ReadFile>

namespace osgDB
{

Input::Input() : _reading(std::make_shared<dotosg::Reading>()) {}

Input::~Input()
{
    if (const std::string error = takeError(); !error.empty()) OSG_WARN << _reading->source() << error << std::endl;
}

osg::Object* Input::readObjectOfType(const osg::Object& sample)
{
    return dotosg::wrapperManager().readObjectOfType(sample, *this);
}

osg::Object* Input::readObjectOfType(const basic_type_wrapper& wanted) { return _reading->read(*this, wanted); }

osg::Object* Input::readObject() { return dotosg::wrapperManager().readObject(*this); }
osg::Image* Input::readImage() { return dotosg::wrapperManager().readImage(*this); }
osg::Drawable* Input::readDrawable() { return dotosg::wrapperManager().readDrawable(*this); }
osg::StateAttribute* Input::readStateAttribute() { return dotosg::wrapperManager().readStateAttribute(*this); }
osg::Uniform* Input::readUniform() { return dotosg::wrapperManager().readUniform(*this); }
osg::Node* Input::readNode() { return dotosg::wrapperManager().readNode(*this); }
osg::Shader* Input::readShader() { return dotosg::wrapperManager().readShader(*this); }

osg::ref_ptr<osg::Object> Input::readObject(const std::string& name) { return readRefObjectFile(name, getOptions()); }
osg::ref_ptr<osg::Image> Input::readImage(const std::string& name) { return readRefImageFile(name, getOptions()); }
osg::ref_ptr<osg::Node> Input::readNode(const std::string& name) { return readRefNodeFile(name, getOptions()); }
osg::ref_ptr<osg::Shader> Input::readShader(const std::string& name) { return readRefShaderFile(name, getOptions()); }

osg::Object* Input::getObjectForUniqueID(const std::string& label)
{
    const auto found = _labelled.find(label);
    return found == _labelled.end() ? nullptr : found->second.get();
}

void Input::registerUniqueIDForObject(const std::string& label, osg::Object* object) { _labelled[label] = object; }

void Input::fail(const std::string& cause) { _reading->fail(*this, cause); }

std::string Input::takeError() { return _reading->takeError(); }

bool Input::readAll(const char* keyword, std::initializer_list<Parameter> values)
{
    if (keyword && !field(0).matchWord(keyword)) return false;
    int pos = keyword ? 1 : 0;
    for (const Parameter& value : values)
        if (!value.valid(field(pos++).getStr())) return false;

    if (keyword) ++*this;
    for (Parameter value : values)
    {
        value.assign(field(0).getStr());
        ++*this;
    }
    return true;
}

} // namespace osgDB
