#include <osg/Callback>

#include <osg/Drawable>
#include <osg/NodeVisitor>
#include <osg/RenderInfo>
#include <osg/StateAttribute>
#include <osg/Uniform>

namespace osg
{

namespace
{

/// The arguments of run() as a typed callback wants them. False if either is of another type.
template<class Target> struct TypedCall
{
    TypedCall(Object* object, Target* (Object::*narrow)(), Object* data)
        : target(object ? (object->*narrow)() : nullptr), visitor(data ? data->asNodeVisitor() : nullptr)
    {}
    explicit operator bool() const { return target && visitor; }

    Target* target;
    NodeVisitor* visitor;
};

} // namespace

Callback::Callback() = default;
Callback::Callback(const Callback& other, const CopyOp& copyop)
    : Object(other, copyop), _nestedCallback(other._nestedCallback)
{}
Callback::~Callback() = default;

bool Callback::traverse(Object* object, Object* data)
{
    if (_nestedCallback) return _nestedCallback->run(object, data);

    const TypedCall<Node> call(object, &Object::asNode, data);
    if (call) call.visitor->traverse(*call.target);
    return static_cast<bool>(call);
}

void Callback::addNestedCallback(Callback* callback)
{
    // Adding a member of the chain again would make a loop.
    Callback* last = this;
    while (last != callback && last->_nestedCallback) last = last->_nestedCallback.get();
    if (last != callback) last->_nestedCallback = callback;
}

void Callback::removeNestedCallback(Callback* callback)
{
    Callback* before = this;
    while (before && before->_nestedCallback != callback) before = before->_nestedCallback.get();
    if (before && callback) before->_nestedCallback = ref_ptr<Callback>(std::move(callback->_nestedCallback));
}

#define DEFINE_CALLBACK_CONSTRUCTORS(Class)                                                                            \
    Class::Class() = default;                                                                                          \
    Class::Class(const Class& other, const CopyOp& copyop) : Object(other, copyop), Callback(other, copyop) {}

DEFINE_CALLBACK_CONSTRUCTORS(CallbackObject)
DEFINE_CALLBACK_CONSTRUCTORS(NodeCallback)
DEFINE_CALLBACK_CONSTRUCTORS(StateAttributeCallback)
DEFINE_CALLBACK_CONSTRUCTORS(UniformCallback)
DEFINE_CALLBACK_CONSTRUCTORS(DrawableUpdateCallback)
DEFINE_CALLBACK_CONSTRUCTORS(DrawableEventCallback)
DEFINE_CALLBACK_CONSTRUCTORS(DrawableCullCallback)
#undef DEFINE_CALLBACK_CONSTRUCTORS

CallbackObject::CallbackObject(const std::string& name) { _name = name; }

bool CallbackObject::run(Object* object, Object* data)
{
    // Data that nothing references may live on the stack, where a reference would end by deleting it.
    Parameters inputs, outputs;
    if (data && data->referenceCount() > 0) inputs.emplace_back(data);
    return run(object, inputs, outputs);
}

bool CallbackObject::run(Object* object) const
{
    Parameters inputs, outputs;
    return run(object, inputs, outputs);
}

bool CallbackObject::run(Object*, Parameters&, Parameters&) const { return false; }

CallbackObject* getCallbackObject(Object* object, const std::string& name)
{
    Object* found = getUserObject(object, name);
    return found ? found->asCallbackObject() : nullptr;
}

const CallbackObject* getCallbackObject(const Object* object, const std::string& name)
{
    return getCallbackObject(const_cast<Object*>(object), name);
}

bool runNamedCallbackObjects(Object* object, const std::string& name, Parameters& inputParameters,
                             Parameters& outputParameters)
{
    const ref_ptr<UserDataContainer> container = object->getUserDataContainer();
    bool anyRan = false;
    for (unsigned int i = 0; container && i < container->getNumUserObjects(); ++i)
    {
        const ref_ptr<Object> held = container->getUserObject(i);
        if (held && held->getName() == name && held->asCallbackObject())
            anyRan |= held->asCallbackObject()->run(object, inputParameters, outputParameters);
    }
    return anyRan;
}

NodeCallback::~NodeCallback() = default;

void NodeCallback::operator()(Node* node, NodeVisitor* visitor) { traverse(node, visitor); }

bool NodeCallback::run(Object* object, Object* data)
{
    const TypedCall<Node> call(object, &Object::asNode, data);
    if (!call) return traverse(object, data);
    (*this)(call.target, call.visitor);
    return true;
}

bool StateAttributeCallback::run(Object* object, Object* data)
{
    const TypedCall<StateAttribute> call(object, &Object::asStateAttribute, data);
    if (!call) return traverse(object, data);
    (*this)(call.target, call.visitor);
    return true;
}

bool UniformCallback::run(Object* object, Object* data)
{
    const TypedCall<Uniform> call(object, &Object::asUniform, data);
    if (!call) return traverse(object, data);
    (*this)(call.target, call.visitor);
    return true;
}

bool DrawableUpdateCallback::run(Object* object, Object* data)
{
    const TypedCall<Drawable> call(object, &Object::asDrawable, data);
    if (!call) return traverse(object, data);
    update(call.visitor, call.target);
    return true;
}

bool DrawableEventCallback::run(Object* object, Object* data)
{
    const TypedCall<Drawable> call(object, &Object::asDrawable, data);
    if (!call) return traverse(object, data);
    event(call.visitor, call.target);
    return true;
}

bool DrawableCullCallback::cull(NodeVisitor* visitor, Drawable* drawable, RenderInfo* renderInfo) const
{
    return cull(visitor, drawable, renderInfo ? renderInfo->getState() : nullptr);
}

} // namespace osg
