using System;
using System.Linq;
using System.Reflection;

namespace Enfilade.Tests
{
    /// <summary>
    /// `test ADDRESS [PART OF A NAME]` runs each public method of each class named *Tests, and
    /// `allocation ADDRESS` runs the benchmark. scripts/checks/csharp.py starts the server for
    /// both.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length < 2 || arguments[0] is not ("test" or "allocation"))
            {
                Console.Error.WriteLine("usage: test ADDRESS [NAME] | allocation ADDRESS");
                return 2;
            }
            Stage.Address = arguments[1];
            if (arguments[0] == "test") return RunTests(arguments.ElementAtOrDefault(2) ?? "");
            AllocationBenchmark.Run();
            return 0;
        }

        private static int RunTests(string filter)
        {
            var tests =
                from type in typeof(Program).Assembly.GetTypes()
                where type.Name.EndsWith("Tests", StringComparison.Ordinal)
                from method in type.GetMethods(BindingFlags.Public | BindingFlags.Static)
                let name = $"{type.Name}.{method.Name}"
                where name.Contains(filter)
                select (name, method);
            int passed = 0, failed = 0;
            foreach (var (name, method) in tests)
            {
                try
                {
                    method.Invoke(null, null);
                    Console.WriteLine($"ok     {name}");
                    passed++;
                }
                catch (TargetInvocationException error)
                {
                    Console.WriteLine($"FAILED {name}\n{error.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return passed > 0 && failed == 0 ? 0 : 1;
        }
    }
}
