// Arrays, primitive sets, and the buffer objects that hold them.
#include "Layouts.h"

#include <osg/BufferIndexBinding>
#include <osg/BufferObject>
#include <osg/PrimitiveSetIndirect>

namespace wrappers
{

namespace
{

void transferArrayElements(Transfer& io, osg::Object& object, unsigned int count)
{
    auto& array = as<osg::Array>(object);
    const auto components = static_cast<unsigned int>(array.getDataSize());
    const std::size_t numbers = std::size_t(count) * components;
    if (io.reading())
    {
        if (!io.in().expectNumbers(numbers, array.getDataType())) return;
        array.resizeArray(count);
    }
    io.numbers(const_cast<void*>(array.getDataPointer()), numbers, array.getDataType(),
               components == 1 ? 4 : components);
}

void describeArray(Library& library, const char* name, osg::Object* (*createArray)())
{
    const auto size = [](const osg::Object& o) -> std::size_t { return as<osg::Array>(o).getNumElements(); };
    Table(library.add(name, "BufferData@147 Array", createArray))
        .sequence("vector", size, transferArrayElements, osgDB::BaseSerializer::RW_VECTOR);
}

void describeArrayTypes(Library& library)
{
#define OSG_ONE_ARRAY(NAME) describeArray(library, #NAME "Array", create<osg::NAME##Array>)
#define OSG_ARRAYS(SCALAR, SUFFIX)                                                                                     \
    OSG_ONE_ARRAY(SCALAR);                                                                                             \
    OSG_ONE_ARRAY(Vec2##SUFFIX);                                                                                       \
    OSG_ONE_ARRAY(Vec3##SUFFIX);                                                                                       \
    OSG_ONE_ARRAY(Vec4##SUFFIX)
    OSG_ARRAYS(Byte, b);
    OSG_ARRAYS(UByte, ub);
    OSG_ARRAYS(Short, s);
    OSG_ARRAYS(UShort, us);
    OSG_ARRAYS(Int, i);
    OSG_ARRAYS(UInt, ui);
    OSG_ARRAYS(Float, );
    OSG_ARRAYS(Double, d);
}

/// For a primitive set that is a vector of numbers.
template<GLenum type, typename C> void describeNumbers(TableOf<C>& table)
{
    table.list(
        "vector", [](const C& set) { return set.size(); },
        [](Transfer& io, C& set, unsigned int count) { transferNumbers(io, set, count, type); });
}

void describePrimitiveSets(Library& library)
{
    ABSTRACT_CLASS(PrimitiveSet, "BufferData@147")
    {
        VALUE(int, NumInstances);
        ENUM(Mode, "POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP POLYGON "
                   "LINES_ADJACENCY LINE_STRIP_ADJACENCY TRIANGLES_ADJACENCY TRIANGLE_STRIP_ADJACENCY PATCHES");
    }
    const char* bases = "BufferData@147 PrimitiveSet";
    CLASS(DrawArrays, bases)
    {
        VALUE(int, First);
        VALUE(int, Count);
    }
    CLASS(DrawArrayLengths, bases)
    {
        VALUE(int, First);
        describeNumbers<GL_INT>(table);
    }
    CLASS(DrawElementsUByte, bases) { describeNumbers<GL_UNSIGNED_BYTE>(table); }
    CLASS(DrawElementsUShort, bases) { describeNumbers<GL_UNSIGNED_SHORT>(table); }
    CLASS(DrawElementsUInt, bases) { describeNumbers<GL_UNSIGNED_INT>(table); }
    CLASS(MultiDrawArrays, bases)
    {
        table.list(
            "Firsts", [](const C& set) { return set.getFirsts().size(); },
            [](Transfer& io, C& set, unsigned int count) { transferNumbers(io, set.getFirsts(), count, GL_INT); });
        table.list(
            "Counts", [](const C& set) { return set.getCounts().size(); },
            [](Transfer& io, C& set, unsigned int count) { transferNumbers(io, set.getCounts(), count, GL_INT); });
    }
}

/// For a vector of commands, each of which is a few unsigned numbers.
template<typename C> void describeCommands(TableOf<C>& table, const char* name)
{
    table.custom(
        name, [](const C& commands) { return !commands.empty(); },
        [](Transfer& io, C& commands) {
            constexpr std::size_t fields = sizeof(typename C::value_type) / sizeof(GLuint);
            const unsigned int count = io.size(commands.size());
            if (io.reading() && !io.in().expectNumbers(count * fields, GL_UNSIGNED_INT)) return;
            if (io.reading()) commands.resize(count);
            io.open();
            io.numbers(const_cast<void*>(commands.getDataPointer()), count * fields, GL_UNSIGNED_INT, fields);
            io.close();
        });
}

template<typename C> void describeCommandChoice(TableOf<C>& table)
{
    OBJECT(IndirectCommandArray);
    VALUE(unsigned, FirstCommandToDraw);
    VALUE(int, Stride);
}

void describeIndirectSets(Library& library)
{
    library.add("IndirectCommandDrawArrays", "BufferData@147", nullptr);
    library.add("IndirectCommandDrawElements", "BufferData@147", nullptr);
    CLASS(DefaultIndirectCommandDrawArrays, "BufferData@147 IndirectCommandDrawArrays")
    {
        describeCommands(table, "DACommands");
    }
    CLASS(DefaultIndirectCommandDrawElements, "BufferData@147 IndirectCommandDrawElements")
    {
        describeCommands(table, "DECommands");
    }
    CLASS(DrawArraysIndirect, "BufferData@147 PrimitiveSet") { describeCommandChoice(table); }
    CLASS(MultiDrawArraysIndirect, "BufferData@147 PrimitiveSet DrawArraysIndirect")
    {
        VALUE(unsigned, NumCommandsToDraw);
    }
    ABSTRACT_CLASS(DrawElementsIndirect, "BufferData@147 PrimitiveSet") { describeCommandChoice(table); }
#define OSG_INDIRECT_SETS(WIDTH, TYPE)                                                                                 \
    CLASS(DrawElementsIndirect##WIDTH, "BufferData@147 PrimitiveSet DrawElementsIndirect")                             \
    {                                                                                                                  \
        describeNumbers<TYPE>(table);                                                                                  \
    }                                                                                                                  \
    CLASS(MultiDrawElementsIndirect##WIDTH,                                                                            \
          "BufferData@147 PrimitiveSet DrawElementsIndirect DrawElementsIndirect" #WIDTH)                              \
    {                                                                                                                  \
        VALUE(unsigned, NumCommandsToDraw);                                                                            \
    }
    OSG_INDIRECT_SETS(UByte, GL_UNSIGNED_BYTE)
    OSG_INDIRECT_SETS(UShort, GL_UNSIGNED_SHORT)
    OSG_INDIRECT_SETS(UInt, GL_UNSIGNED_INT)
}

void describeBuffers(Library& library)
{
    ABSTRACT_CLASS(BufferData, "")
    {
        table.since(147);
        OBJECT(BufferObject);
    }
    ABSTRACT_CLASS(BufferObject, "")
    {
        GL_NAME(Target);
        GL_NAME(Usage);
        VALUE(bool, CopyDataAndReleaseGLBufferObject);
    }
    PLAIN_CLASS(VertexBufferObject, "BufferObject");
    PLAIN_CLASS(ElementBufferObject, "BufferObject");
    PLAIN_CLASS(DrawIndirectBufferObject, "BufferObject");

    ABSTRACT_CLASS(BufferIndexBinding, "StateAttribute")
    {
        GL_NAME(Target);
        OBJECT(BufferData);
        VALUE(unsigned, Index);
        table.custom(
            "Size", [](const C& binding) { return binding.getSize() > 0; },
            [](Transfer& io, C& binding) {
                if (const auto size = io.last<unsigned>(binding.getSize()); io.apply()) binding.setSize(size);
            });
        table.custom(
            "Offset", [](const C& binding) { return binding.getOffset() > 0; },
            [](Transfer& io, C& binding) {
                if (const auto offset = io.last<unsigned>(binding.getOffset()); io.apply()) binding.setOffset(offset);
            });
    }
    PLAIN_CLASS(UniformBufferBinding, "StateAttribute BufferIndexBinding");
    PLAIN_CLASS(TransformFeedbackBufferBinding, "StateAttribute BufferIndexBinding");
    PLAIN_CLASS(AtomicCounterBufferBinding, "StateAttribute BufferIndexBinding");
    PLAIN_CLASS(ShaderStorageBufferBinding, "StateAttribute BufferIndexBinding");
}

} // namespace

void describeArrays(Library& library)
{
    ABSTRACT_CLASS(Array, "BufferData@147")
    {
        ENUM(Binding, "BIND_UNDEFINED=-1 BIND_OFF BIND_OVERALL BIND_PER_PRIMITIVE_SET BIND_PER_VERTEX=4");
        VALUE(bool, Normalize);
        VALUE(bool, PreserveDataType);
    }
    describeArrayTypes(library);
    describePrimitiveSets(library);
    describeIndirectSets(library);
    describeBuffers(library);
}

} // namespace wrappers
