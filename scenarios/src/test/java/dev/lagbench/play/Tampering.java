package dev.lagbench.play;

import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Set;

/** Wraps a scenario's real netcode, to watch or to spoil one of the calls between it and the bench. */
record Tampering(Class<?> type, String method, Hook hook) {
    private static final Set<Class<?>> WRAPPED = Set.of(
            ServerNetcode.class,
            PeerNetcode.class,
            Peer.class,
            PeerNode.class,
            PeerReport.class,
            Client.class,
            Server.class,
            ClientNode.class,
            ServerNode.class,
            ClientReport.class,
            ServerReport.class);

    /** Runs in place of the call, and gives its result. */
    interface Hook {
        Object instead(Call call) throws Throwable;
    }

    /** A call on its way to the real object. Its arguments can be changed. */
    record Call(Object target, Method method, Object[] args) {
        Object proceed() throws Throwable {
            try {
                return method.invoke(target, args);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
    }

    Scenario of(String yaml, String... settings) {
        Scenario real = Scenarios.parse(yaml, settings).scenario();
        return withModel(real, (NetcodeType) wrap(NetcodeType.class, real.model()));
    }

    static Scenario withModel(Scenario real, NetcodeType model) {
        return new Scenario(
                real.name(),
                real.durationNanos(),
                real.runs(),
                real.seed(),
                model,
                real.netcode(),
                real.rules(),
                real.groups(),
                real.timeline());
    }

    private Object wrap(Class<?> face, Object target) {
        return Proxy.newProxyInstance(face.getClassLoader(), new Class<?>[] {face}, (proxy, called, args) -> {
            Class<?>[] types = called.getParameterTypes();
            for (int i = 0; i < types.length; i++) {
                args[i] = WRAPPED.contains(types[i]) ? wrap(types[i], args[i]) : args[i];
            }
            Call call = new Call(target, called, args);
            Object result = face == type && called.getName().equals(method) ? hook.instead(call) : call.proceed();
            Class<?> returned = result instanceof ServerNetcode ? ServerNetcode.class : called.getReturnType();
            returned = result instanceof PeerNetcode ? PeerNetcode.class : returned;
            return WRAPPED.contains(returned) ? wrap(returned, result) : result;
        });
    }

    /** A component of a message, which is a record that its model keeps to itself. */
    static Object read(Object message, String component) throws ReflectiveOperationException {
        Method accessor = message.getClass().getDeclaredMethod(component);
        accessor.setAccessible(true);
        return accessor.invoke(message);
    }

    /** A copy of a message with one component replaced. */
    static Object forge(Object message, String component, Object value) throws ReflectiveOperationException {
        RecordComponent[] components = message.getClass().getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            String name = components[i].getName();
            values[i] = name.equals(component) ? value : read(message, name);
        }
        Constructor<?> constructor = message.getClass()
                .getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }
}
