/**
 * Drops the messages that a page or a worker sends over a socket, since the protocol cannot intercept them.
 * @param {string} binding the function that is told the socket's address
 */
(binding) => {
  const scope = /** @type {any} */ (globalThis);
  const heartbeat = /^([23]|\n)$|^(ping|pong)$|^\{\s*"(type|event|action|msg|op)":\s*"(ping|pong|heartbeat)"/i;
  const reloadsCode = /\bhmr\b/;
  for (const sender of [scope.WebSocket?.prototype, scope.RTCDataChannel?.prototype].filter(Boolean)) {
    sender.send = new Proxy(sender.send, {
      apply(send, socket, args) {
        if (heartbeat.test(String(args[0])) || reloadsCode.test(`${socket.url} ${socket.protocol}`)) Reflect.apply(send, socket, args);
        else scope[binding]?.(socket.url ?? location.href);
      },
    });
  }
  // Pages that use these fall back on a WebSocket.
  delete scope.WebSocketStream;
  delete scope.WebTransport;
}
