#include "Methods.h"

#include <osg/Geode>
#include <osg/Program>
#include <osg/Switch>
#include <osg/TextureCubeMap>
#include <osg/ValueObject>
#include <osgDB/Registry>

#include <optional>

namespace wrappers
{

namespace
{

/// The arguments and results of one call. Scripts pass numbers of whichever type they have.
struct MethodCall
{
    template<class T> T* object(std::size_t i) const
    {
        return i < arguments.size() ? dynamic_cast<T*>(arguments[i].get()) : nullptr;
    }

    std::optional<double> number(std::size_t i) const
    {
        double value = 0;
        auto* holder = object<osg::ValueObject>(i);
        return holder && holder->getScalarValue(value) ? std::optional(value) : std::nullopt;
    }

    /// The first argument, if it is a number below the count.
    std::optional<unsigned int> index(unsigned int count) const
    {
        const double value = number(0).value_or(-1);
        return value >= 0 && value < count ? std::optional(static_cast<unsigned int>(value)) : std::nullopt;
    }

    bool give(osg::Object* result) const
    {
        results.emplace_back(result);
        return true;
    }

    bool giveCount(unsigned int count) const { return give(new osg::UIntValueObject("return", count)); }

    osg::Parameters &arguments, &results;
};

template<class C> struct Method : osgDB::MethodObject
{
    using Body = bool (*)(C&, const MethodCall&);
    explicit Method(Body function) : body(function) {}

    bool run(void* object, osg::Parameters& arguments, osg::Parameters& results) const override
    {
        return body(*static_cast<C*>(object), {arguments, results});
    }

    Body body;
};

template<class C> struct MethodsOf
{
    explicit MethodsOf(const char* className)
        : wrapper(osgDB::Registry::instance()->getObjectWrapperManager()->findWrapper(className))
    {}

    void add(const std::string& name, typename Method<C>::Body body) const
    {
        wrapper->addMethodObject(name, new Method<C>(body));
    }

    osgDB::ObjectWrapper* wrapper;
};

/// A Geode's drawables are its children, so both classes have the same five methods under other names.
template<class Child> void addChildMethods(const char* className, const std::string& one, const std::string& many)
{
    const MethodsOf<osg::Group> methods(className);
    methods.add("getNum" + many,
                [](osg::Group& group, const MethodCall& call) { return call.giveCount(group.getNumChildren()); });
    methods.add("get" + one, [](osg::Group& group, const MethodCall& call) {
        const auto index = call.index(group.getNumChildren());
        return index && call.give(dynamic_cast<Child*>(group.getChild(*index)));
    });
    methods.add("set" + one, [](osg::Group& group, const MethodCall& call) {
        const auto index = call.index(group.getNumChildren());
        return index && call.object<Child>(1) && group.setChild(*index, call.object<Child>(1));
    });
    methods.add("add" + one, [](osg::Group& group, const MethodCall& call) {
        return call.object<Child>(0) && group.addChild(call.object<Child>(0));
    });
    methods.add("remove" + one, [](osg::Group& group, const MethodCall& call) {
        return call.object<Child>(0) && group.removeChild(call.object<Child>(0));
    });
}

void addSwitchMethods()
{
    const MethodsOf<osg::Switch> methods("osg::Switch");
    methods.add("getValue", [](osg::Switch& node, const MethodCall& call) {
        const auto index = call.index(node.getNumChildren());
        return index && call.give(new osg::BoolValueObject("return", node.getValue(*index)));
    });
    methods.add("setValue", [](osg::Switch& node, const MethodCall& call) {
        const auto index = call.index(node.getNumChildren());
        const auto value = call.number(1);
        if (index && value) node.setValue(*index, *value != 0);
        return index && value;
    });
}

void addProgramMethods()
{
    const MethodsOf<osg::Program> methods("osg::Program");
    methods.add("getNumShaders",
                [](osg::Program& program, const MethodCall& call) { return call.giveCount(program.getNumShaders()); });
    methods.add("getShader", [](osg::Program& program, const MethodCall& call) {
        const auto index = call.index(program.getNumShaders());
        return index && call.give(program.getShader(*index));
    });
    methods.add("addShader", [](osg::Program& program, const MethodCall& call) {
        return call.object<osg::Shader>(0) && program.addShader(call.object<osg::Shader>(0));
    });
    methods.add("removeShader", [](osg::Program& program, const MethodCall& call) {
        return call.object<osg::Shader>(0) && program.removeShader(call.object<osg::Shader>(0));
    });
    methods.add("addBindAttribLocation", [](osg::Program& program, const MethodCall& call) {
        const auto* name = call.object<osg::StringValueObject>(0);
        const double location = call.number(1).value_or(-1);
        const bool valid = name && location >= 0 && location <= INT_MAX;
        if (valid) program.addBindAttribLocation(name->getValue(), static_cast<GLuint>(location));
        return valid;
    });
    methods.add("removeBindAttribLocation", [](osg::Program& program, const MethodCall& call) {
        const auto* name = call.object<osg::StringValueObject>(0);
        if (name) program.removeBindAttribLocation(name->getValue());
        return name != nullptr;
    });
}

void addCubeMapMethods()
{
    const MethodsOf<osg::TextureCubeMap> methods("osg::TextureCubeMap");
    methods.add("getImage", [](osg::TextureCubeMap& texture, const MethodCall& call) {
        const auto face = call.index(6);
        return face && call.give(texture.getImage(*face));
    });
    methods.add("setImage", [](osg::TextureCubeMap& texture, const MethodCall& call) {
        const auto face = call.index(6);
        auto* image = call.object<osg::Image>(1);
        if (face && image) texture.setImage(*face, image);
        return face && image;
    });
}

} // namespace

void addMethods()
{
    MethodsOf<osg::Node>("osg::Node").add("getOrCreateStateSet", [](osg::Node& node, const MethodCall& call) {
        return call.give(node.getOrCreateStateSet());
    });
    addChildMethods<osg::Node>("osg::Group", "Child", "Children");
    addChildMethods<osg::Drawable>("osg::Geode", "Drawable", "Drawables");
    addSwitchMethods();
    addProgramMethods();
    addCubeMapMethods();
}

} // namespace wrappers
