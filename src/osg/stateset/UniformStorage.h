#pragma once

#include <osg/Uniform>

#include <type_traits>

namespace osg
{
/// Reaches a Uniform's six arrays by the type of their numbers. `Self` is Uniform or const Uniform.
struct UniformStorage
{
    template<class Number, class Self> static auto& arrayFor(Self& uniform)
    {
        if constexpr (std::is_same_v<Number, float>)
            return uniform._floatArray;
        else if constexpr (std::is_same_v<Number, double>)
            return uniform._doubleArray;
        else if constexpr (std::is_same_v<Number, unsigned>)
            return uniform._uintArray;
        else if constexpr (std::is_same_v<Number, long long>)
            return uniform._int64Array;
        else if constexpr (std::is_same_v<Number, unsigned long long>)
            return uniform._uint64Array;
        else
            return uniform._intArray;
    }

    /// Calls action(member) with a pointer to the member that holds values of this type, if the type is known.
    template<class Action> static void withArrayOf(Uniform::Type type, Action action)
    {
        switch (Uniform::getInternalArrayType(type))
        {
        case GL_FLOAT: return action(&Uniform::_floatArray);
        case GL_DOUBLE: return action(&Uniform::_doubleArray);
        case GL_INT: return action(&Uniform::_intArray);
        case GL_UNSIGNED_INT: return action(&Uniform::_uintArray);
        case GL_INT64_ARB: return action(&Uniform::_int64Array);
        case GL_UNSIGNED_INT64_ARB: return action(&Uniform::_uint64Array);
        default: return;
        }
    }

    /// The start of an element that has `count` numbers, or null if the uniform has no such element of that type.
    template<class Number, class Self>
    static auto* element(Self& uniform, Uniform::Type type, unsigned index, unsigned count)
    {
        auto* array = arrayFor<Number>(uniform).get();
        // The application can resize the array, so its size is checked as well as the number of elements.
        const bool exists = index < uniform._numElements && (type == uniform._type || uniform.isCompatibleType(type)) &&
                            array && (std::size_t(index) + 1) * count <= array->size();
        return exists ? &(*array)[std::size_t(index) * count] : nullptr;
    }

    template<class ArrayType>
    static bool share(Uniform& uniform, ref_ptr<ArrayType>& held, ArrayType* array, GLenum numberType);
};
} // namespace osg
